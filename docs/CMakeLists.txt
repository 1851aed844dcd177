# Rewrites the pages that are generated. A test checks that they are current.
add_custom_target(docs
  COMMAND ${CMAKE_COMMAND} -E env
    --modify PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR}
    --modify PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/generate/main.py ${LLVM_INCLUDE_DIR}
  DEPENDS sysyc sysy-opt sysy-test
  COMMENT "Generating the references, the man pages and the listings"
  VERBATIM)
