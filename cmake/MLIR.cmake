# Finds MLIR 22 and arranges to link it statically.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Every MLIR archive names the shared `LLVM` library, which takes four times as
# long to start as the static components do. The first two components serve the
# export to LLVM IR.
set_target_properties(LLVM PROPERTIES
  IMPORTED_LOCATION_RELWITHDEBINFO ${LLVM_LIBRARY_DIR}/libLLVMSupport.a
  INTERFACE_LINK_LIBRARIES
    "LLVMFrontendOpenMP;LLVMTransformUtils;LLVMCore;LLVMAsmParser;LLVMBitReader;LLVMBitWriter;LLVMSupport")
