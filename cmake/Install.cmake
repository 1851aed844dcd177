# What `cmake --install`, the archive and the Debian package hold.

include(CMakePackageConfigHelpers)

# The tools find lib/sysy from their own path, so these two folders are fixed.
install(TARGETS sysyc sysy-opt sysy-test EXPORT SysY RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/sysy DESTINATION lib
  USE_SOURCE_PERMISSIONS)

install(DIRECTORY include/SysY ${PROJECT_BINARY_DIR}/include/SysY TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
foreach(tool sysyc sysy-opt sysy-test)
  install(FILES utils/completion.bash RENAME ${tool}
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
endforeach()
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/sysyc)
file(GLOB readmes CONFIGURE_DEPENDS README*.md)
install(FILES ${readmes} DESTINATION ${manual})
install(DIRECTORY benchmarks benchmarks-held-out docs examples utils
  DESTINATION ${manual}
  PATTERN man EXCLUDE PATTERN generate EXCLUDE PATTERN build EXCLUDE
  REGEX docs/CMakeLists.txt EXCLUDE)

# A pass plugin links nothing: it finds MLIR and our libraries in sysy-opt.
add_library(Plugin INTERFACE)
target_include_directories(Plugin INTERFACE
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(Plugin INTERFACE cxx_std_20)
install(TARGETS Plugin EXPORT SysY)

set(package lib/cmake/SysY)
install(EXPORT SysY NAMESPACE SysY:: FILE SysYTargets.cmake
  DESTINATION ${package})
configure_package_config_file(cmake/SysYConfig.cmake.in SysYConfig.cmake
  INSTALL_DESTINATION ${package})
write_basic_package_version_file(SysYConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SysYConfig.cmake
  ${PROJECT_BINARY_DIR}/SysYConfigVersion.cmake DESTINATION ${package})

# An installation with static tools, and without what only a plugin needs.
set(archive sysyc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
add_custom_target(archive
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${archive}
  COMMAND ${CMAKE_COMMAND} --install . --prefix ${archive} > /dev/null
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${archive}/include ${archive}/lib/cmake
  COMMAND ${CMAKE_COMMAND} -E copy_directory static ${archive}/bin
  COMMAND tar --create --owner=0 --group=0 --remove-files
    "--use-compress-program=xz -3 --threads=0" --file=${archive}.tar.xz ${archive}
  DEPENDS sysyc sysy-opt sysy-test sysyc-static sysy-opt-static sysy-test-static
  COMMENT "Making ${archive}.tar.xz"
  VERBATIM)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sysyc)
set(CPACK_PACKAGE_CONTACT "The sysyc project")
set(CPACK_PACKAGE_DESCRIPTION
  "Holds the compiler sysyc, the pass runner sysy-opt, and sysy-test, which
tests, fuzzes and measures any SysY compiler.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "gcc-riscv64-linux-gnu, libc6-dev-riscv64-cross, qemu-user")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "g++-riscv64-linux-gnu, clang-22, llvm-22, gdb-multiarch, graphviz, xz-utils, z3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev, mlir-22-tools")
include(CPack)
