set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(LLVM_TABLEGEN_TARGET ${LLVM_TABLEGEN_EXE})
set(LLVM_TARGET_DEFINITIONS ${CMAKE_CURRENT_LIST_DIR}/Options.td)
tablegen(LLVM DriverOptions.inc -gen-opt-parser-defs -I${LLVM_INCLUDE_DIR})
target_sources(SysYDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/DriverOptions.inc)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/Options.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(SysYDriver PUBLIC LLVMOption)
