add_sysy_tool(sysyc SysYDriver)
add_dependencies(sysyc sysy-runtime)
target_link_options(sysyc PRIVATE LINKER:--unresolved-symbols=ignore-all)
