add_sysy_tool(sysy-test SysYTesting)
add_dependencies(sysy-test sysy-runtime sysy-cycles)
