find_program(ANTLR4_EXECUTABLE antlr4 REQUIRED)
find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime
  REQUIRED)
find_library(ANTLR4_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated_sources ${generated}/SysYLexer.cpp ${generated}/SysYParser.cpp)
add_custom_command(
  OUTPUT ${generated_sources} ${generated}/SysYLexer.h ${generated}/SysYParser.h
  COMMAND ${ANTLR4_EXECUTABLE} -Dlanguage=Cpp -Werror -no-listener
    -package grammar -o ${generated} SysY.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/Grammar
  DEPENDS Grammar/SysY.g4
  COMMENT "Generating the lexer and the parser"
  VERBATIM)
set_source_files_properties(${generated_sources} PROPERTIES COMPILE_OPTIONS -w)

# ANTLR needs exceptions, so its files cannot use the precompiled header.
file(GLOB grammar_sources CONFIGURE_DEPENDS Grammar/*.cpp)
add_library(SysYGrammar OBJECT ${grammar_sources} ${generated_sources})
target_include_directories(SysYGrammar SYSTEM PRIVATE ${ANTLR4_INCLUDE_DIR}
  ${generated})
target_compile_options(SysYGrammar PRIVATE -fno-char8_t)

file(GLOB sources CONFIGURE_DEPENDS *.cpp IRGen/*.cpp Sema/*.cpp Syntax/*.cpp)
add_library(SysYFrontend STATIC ${sources} $<TARGET_OBJECTS:SysYGrammar>)
target_link_libraries(SysYFrontend PUBLIC SysYDialect PRIVATE ${ANTLR4_LIBRARY})
_sysy_compile_as_project(SysYFrontend)
set_property(GLOBAL APPEND PROPERTY SYSY_LIBRARIES SysYFrontend)
