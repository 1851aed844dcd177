# Passes chase pointers through many small objects. With these packed by size in
# large pages, a large program compiles in half the time.
find_library(SYSY_JEMALLOC libjemalloc.a)
if(SYSY_JEMALLOC)
  set(allocator "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SYSY_JEMALLOC}>")
endif()

add_sysy_tool(sysyc SysYDriver ${allocator})
add_dependencies(sysyc sysy-runtime)
if(SYSY_JEMALLOC)
  target_sources(sysyc-static PRIVATE Static/Mallinfo.cpp)
endif()
