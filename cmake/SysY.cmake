# Compiler flags, and the functions that declare this project's targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Headers in include/ are installed, and a promise; those in lib/ are private.
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include ${MLIR_INCLUDE_DIRS}
  ${LLVM_INCLUDE_DIRS})
# The compiler computes SysY's floats with the host's, so none may be fused.
add_compile_options(-Wall -Wextra -ffp-contract=off
  $<$<BOOL:${SYSY_WERROR}>:-Werror>)

find_program(SYSY_CCACHE ccache)
if(SYSY_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${SYSY_CCACHE})
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  # Clang 22 reports the inside of libstdc++ 12's std::stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
  add_link_options(-fuse-ld=lld)
endif()

# One precompiled header serves every target.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(SysYPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_compile_options(SysYPrecompiled PRIVATE -fno-exceptions)
target_precompile_headers(SysYPrecompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# Stands for every header that TableGen makes.
add_custom_target(sysy-headers)

function(_sysy_compile_as_project target)
  target_compile_options(${target} PRIVATE -fno-exceptions)
  target_precompile_headers(${target} REUSE_FROM SysYPrecompiled)
  add_dependencies(${target} sysy-headers)
endfunction()

# add_sysy_library(NAME FOLDER DEPENDENCY...)
# A library of every source file in and below FOLDER. The global property
# SYSY_LIBRARIES lists them all.
function(add_sysy_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  _sysy_compile_as_project(${name})
  set_property(GLOBAL APPEND PROPERTY SYSY_LIBRARIES ${name})
endfunction()

# add_sysy_tool(NAME DEPENDENCY...)
# An executable of the current folder's source files. The archive has a copy,
# NAME-static, that needs no shared library.
function(add_sysy_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  _sysy_compile_as_project(${name})
  # Relocating MLIR's tables would take longer than compiling a small program.
  target_link_options(${name} PRIVATE -no-pie)
  add_executable(${name}-static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
  set_target_properties(${name}-static PROPERTIES LINKER_LANGUAGE CXX
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/static)
  target_link_options(${name}-static PRIVATE -static -s)
  foreach(target ${name} ${name}-static)
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_link_options(${target} PRIVATE LINKER:--gc-sections,--as-needed)
  endforeach()
endfunction()

# sysy_tablegen(INPUT OUTPUT ARGUMENT...)
# Runs mlir-tblgen. Both paths are relative to the current folder.
function(sysy_tablegen input output)
  set(LLVM_TARGET_DEFINITIONS ${input})
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  mlir_tablegen(${output} ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME owner)
  string(MAKE_C_IDENTIFIER "tablegen ${owner} ${output}" target)
  add_custom_target(${target} DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_dependencies(sysy-headers ${target})
endfunction()
