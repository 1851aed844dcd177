add_sysy_tool(sysy-opt SysYDriver MLIROptLib MLIRTransforms)
# A pass plugin finds MLIR and our dialects in the tool that loads it.
set_target_properties(sysy-opt PROPERTIES ENABLE_EXPORTS ON)
