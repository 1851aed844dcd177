# Finds MLIR 22 and arranges to link it statically.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Every MLIR archive names the shared `LLVM` library, which takes four times as
# long to start as the static components do. The first two components serve the
# export to LLVM IR.
get_target_property(configuration LLVM IMPORTED_CONFIGURATIONS)
set_target_properties(LLVM PROPERTIES
  IMPORTED_LOCATION_${configuration} ${LLVM_LIBRARY_DIR}/libLLVMSupport.a
  INTERFACE_LINK_LIBRARIES
    "LLVMFrontendOpenMP;LLVMTransformUtils;LLVMCore;LLVMAsmParser;LLVMBitReader;LLVMBitWriter;LLVMSupport")

# LLVM's package names shared libraries by their paths, and Z3, which no tool
# here calls. By their plain names, a static link finds the archives.
get_target_property(needs LLVMSupport INTERFACE_LINK_LIBRARIES)
list(FILTER needs EXCLUDE REGEX "libz3")
list(TRANSFORM needs REPLACE "^ZLIB::ZLIB$" z)
list(TRANSFORM needs REPLACE "^zstd::.*" zstd)
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${needs}")
link_directories(${LLVM_LIBRARY_DIR})
