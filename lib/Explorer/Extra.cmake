# The page's style and scripts go into one template, which sysyc fills in.
block()
  set(page ${CMAKE_CURRENT_LIST_DIR}/Page)
  foreach(name page.css pane.js diff.js levels.js passes.js graphs.js
      registers.js main.js)
    file(READ ${page}/${name} ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
      ${page}/${name})
  endforeach()
  configure_file(${page}/page.html ${PROJECT_BINARY_DIR}/lib/sysy/explorer.html
    @ONLY)
endblock()
