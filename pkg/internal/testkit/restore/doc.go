// Package restore tests that corvid trusts no stored object. At any point of any flow, any of a namespace's objects go
// back to earlier versions, or are copied to another namespace. No data may be lost and no working key overwritten, and
// corvid has to converge or to name the object.
//
// CORVID_RESTORE_CASES sets the number of cases, and CORVID_RESTORE_SEED the first seed. Each seed is one world, in
// which several cases follow each other.
package restore
