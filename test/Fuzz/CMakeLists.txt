# The libFuzzer targets; docs/fuzzing-sysyc.md says how to run them. The code
# that reads input is compiled again here, with sanitizers. Its objects take the
# place of those in the ordinary libraries, which supply the rest.

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
  -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only ${sanitizers})
add_link_options(${sanitizers})

get_target_property(sources SysYGrammar SOURCES)
add_library(FuzzGrammar OBJECT ${sources})
target_include_directories(FuzzGrammar SYSTEM PRIVATE
  $<TARGET_PROPERTY:SysYGrammar,INCLUDE_DIRECTORIES>)
target_compile_options(FuzzGrammar PRIVATE -w
  $<TARGET_PROPERTY:SysYGrammar,COMPILE_OPTIONS>)
add_dependencies(FuzzGrammar SysYGrammar)

set(lib ${PROJECT_SOURCE_DIR}/lib)
file(GLOB sources CONFIGURE_DEPENDS ${lib}/Dialect/*/*.cpp)
add_library(FuzzCommon OBJECT ${sources} ${lib}/Driver/Resume.cpp Common.cpp)
target_compile_options(FuzzCommon PRIVATE -fno-exceptions)
target_precompile_headers(FuzzCommon PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
add_dependencies(FuzzCommon sysy-headers)

function(add_fuzzer name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -fno-exceptions)
  target_precompile_headers(${name} REUSE_FROM FuzzCommon)
  target_link_libraries(${name} PRIVATE FuzzCommon SysYDriver)
endfunction()

get_target_property(sources SysYFrontend SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
add_fuzzer(sysy-fuzz-source FuzzSource.cpp ${sources}
  $<TARGET_OBJECTS:FuzzGrammar>)
add_fuzzer(sysy-fuzz-ir FuzzIR.cpp)
