file(GLOB dialects CONFIGURE_DEPENDS Dialect/*/CMakeLists.txt)
foreach(dialect IN LISTS dialects)
  cmake_path(GET dialect PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Each Passes.td gives a `register<Folder>Passes` function.
file(GLOB_RECURSE tables CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  Passes.td)
foreach(table IN LISTS tables)
  cmake_path(GET table PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  sysy_tablegen(${table} ${folder}/Passes.h.inc -gen-pass-decls -name ${group})
endforeach()
