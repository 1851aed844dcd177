configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the tests; build everything first"
  USES_TERMINAL)

if(SYSY_FUZZ)
  add_subdirectory(Fuzz)
endif()
