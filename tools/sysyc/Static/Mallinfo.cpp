//===- Mallinfo.cpp - Keep the C library's allocator out ------------------===//
//
// These two only concern the C library's `malloc`. In a static link its own
// would bring that in beside jemalloc's.
//
//===----------------------------------------------------------------------===//

#include <malloc.h>

extern "C" struct mallinfo2 mallinfo2() noexcept { return {}; }
extern "C" int mallopt(int, int) noexcept { return 0; }
