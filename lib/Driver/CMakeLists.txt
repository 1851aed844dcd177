add_sysy_library(SysYDriver . SysYConversion SysYExplorer SysYFrontend
  SysYKoopa SysYProver SysYTarget SysYToolchain LLVMOption MLIRParser MLIRPluginsLib)

set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(LLVM_TABLEGEN_TARGET ${LLVM_TABLEGEN_EXE})
set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM DriverOptions.inc -gen-opt-parser-defs -I${LLVM_INCLUDE_DIR})
target_sources(SysYDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/DriverOptions.inc)
set_source_files_properties(Options.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
