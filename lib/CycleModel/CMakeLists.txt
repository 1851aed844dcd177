# The cycle model is a plugin for QEMU, and uses neither LLVM nor MLIR.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sysy-cycles MODULE ${sources})
target_compile_options(sysy-cycles PRIVATE -O3)
set_target_properties(sysy-cycles PROPERTIES
  PREFIX "" OUTPUT_NAME cycles CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/sysy)
