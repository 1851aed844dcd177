cmake_minimum_required(VERSION 3.25)

# Clang compiles a pass three times as fast as GCC does.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 c++)
  find_program(CMAKE_C_COMPILER NAMES clang-22 cc)
endif()
# Assertions stay on: a compiler that stops is better than one that is wrong.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of a release build")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build")

project(SysY VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An optimising compiler from SysY to RISC-V, built on MLIR")

option(SYSY_WERROR "Treat the C++ compiler's warnings as errors" OFF)
option(SYSY_FUZZ "Build the libFuzzer targets, which need Clang" OFF)

include(GNUInstallDirs)
include(cmake/MLIR.cmake)
include(cmake/SysY.cmake)

add_subdirectory(include/SysY)
add_subdirectory(lib)
add_subdirectory(runtime)
add_subdirectory(tools/sysyc)
add_subdirectory(tools/sysy-opt)
add_subdirectory(tools/sysy-test)
add_subdirectory(docs)
add_subdirectory(test)
include(cmake/Install.cmake)
