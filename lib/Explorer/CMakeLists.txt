add_sysy_library(SysYExplorer . SysYTarget SysYToolchain SysYFrontend MLIRPass)

# The page's style and scripts go into one template, which sysyc fills in.
file(READ Page/page.css page.css)
foreach(name controls address light search pane diff levels passes graphs
    registers loops time compare main)
  file(READ Page/${name}.js script)
  string(APPEND scripts "${script}")
endforeach()
file(GLOB parts Page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
configure_file(Page/page.html ${PROJECT_BINARY_DIR}/lib/sysy/explorer.html
  @ONLY)
