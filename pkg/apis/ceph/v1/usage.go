package v1

import "k8s.io/apimachinery/pkg/api/resource"

// Usage is what a pool, or the data pools of a filesystem or a store, hold and have room for. The figures are rounded,
// leave out copies, and are written only when they have moved by a few percent.
type Usage struct {
	// Stored is the data that clients have written.
	Stored *resource.Quantity `json:"stored,omitempty"`
	// Available is what they can still write, before the quota is reached or an OSD is full. Pools on the same OSDs share it.
	Available *resource.Quantity `json:"available,omitempty"`
	// Quota is the limit in bytes, if there is one.
	Quota *resource.Quantity `json:"quota,omitempty"`
	// Objects is the number of RADOS objects, given if there is a limit on it.
	Objects int64 `json:"objects,omitempty"`
	// MaxObjects is that limit.
	MaxObjects int64 `json:"maxObjects,omitempty"`
}
