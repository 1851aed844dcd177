add_sysy_tool(sysyc SysYDriver)
add_dependencies(sysyc sysy-runtime)
