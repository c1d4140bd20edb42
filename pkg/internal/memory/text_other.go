//go:build !linux

package memory

func findText() (release func()) { return func() {} }
