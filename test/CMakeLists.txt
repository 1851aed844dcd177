configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS archive
  COMMENT "Running the tests; build everything first"
  USES_TERMINAL)

# add_test_program(NAME SOURCE DEPENDENCY...)
# For what no pass can show. A lit test runs it.
function(add_test_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--gc-sections,--as-needed)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  _sysy_compile_as_project(${name})
endfunction()

add_test_program(check-transfer Analysis/CheckTransfer.cpp SysYAnalysis)
add_test_program(check-terms Prover/CheckTerms.cpp SysYProver)

if(SYSY_FUZZ)
  add_subdirectory(Fuzz)
endif()
