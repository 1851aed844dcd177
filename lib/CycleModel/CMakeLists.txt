# The cycle model is a plugin for QEMU, and uses neither LLVM nor MLIR.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O3)
add_library(SysYCycleModel OBJECT Core.cpp Decode.cpp DecodeVector.cpp)
add_custom_target(sysy-cycles ALL)

# add_plugin(NAME VERSION): for one version of QEMU's interface, as in Qemu.h.
function(add_plugin name version)
  add_library(${name} MODULE Plugin.cpp $<TARGET_OBJECTS:SysYCycleModel>)
  target_compile_definitions(${name} PRIVATE QEMU_PLUGIN_VERSION=${version})
  # Loading the shared C++ library would take longer than a small program runs.
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--gc-sections,--exclude-libs,ALL)
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/sysy)
  add_dependencies(sysy-cycles ${name})
endfunction()

add_plugin(cycles 1)
add_plugin(cycles-2 2)
add_plugin(cycles-3 3)
add_plugin(cycles-7 7)
