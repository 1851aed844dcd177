add_subdirectory(Dialect/SysY)
add_subdirectory(Dialect/RISCV)

# Each Passes.td gives a `register<Folder>Passes` function.
file(GLOB_RECURSE tables CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  Passes.td)
foreach(table IN LISTS tables)
  cmake_path(GET table PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  sysy_tablegen(${table} ${folder}/Passes.h.inc -gen-pass-decls -name ${group})
endforeach()
