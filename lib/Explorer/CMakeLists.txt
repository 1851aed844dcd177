add_sysy_library(SysYExplorer . SysYTarget SysYToolchain SysYFrontend MLIRPass)

# The page's style and scripts go into one template, which sysyc fills in.
foreach(name page.css pane.js diff.js levels.js passes.js graphs.js
    registers.js main.js)
  file(READ Page/${name} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page/${name})
endforeach()
configure_file(Page/page.html ${PROJECT_BINARY_DIR}/lib/sysy/explorer.html
  @ONLY)
