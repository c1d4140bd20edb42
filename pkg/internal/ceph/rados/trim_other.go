//go:build !linux

package rados

// ReleaseFreed needs glibc's allocator, and does nothing here.
func ReleaseFreed() {}
