package rados

// #include <malloc.h>
import "C"

// ReleaseFreed has the C allocator give back what librados has freed, as it does a lot of after each connection.
func ReleaseFreed() { C.malloc_trim(0) }
