package rados

// #include <malloc.h>
import "C"

// ShareOneArena keeps the C allocator from giving each thread that calls librados a heap of its own, none of which is ever full.
func ShareOneArena() { C.mallopt(C.M_ARENA_MAX, 1) }

// ReleaseFreed has the C allocator give back what librados has freed, as it does a lot of after each connection.
func ReleaseFreed() { C.malloc_trim(0) }
