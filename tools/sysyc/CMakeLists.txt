# Passes chase pointers through many small objects. With these packed by size in
# large pages, a large program compiles in half the time.
find_library(SYSY_JEMALLOC libjemalloc.a REQUIRED)

add_sysy_tool(sysyc SysYDriver "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SYSY_JEMALLOC}>")
add_dependencies(sysyc sysy-runtime)
