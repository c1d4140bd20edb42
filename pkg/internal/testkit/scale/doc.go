// Package scale holds the benchmarks of large and of many clusters. They run the operator as a process
// of its own, with simulated kubelets and Ceph. All but NewDisk have a real API server, scheduler and controllers.
//
// They are skipped unless CORVID_SCALE gives the size, as a fraction of the full one: at 1 the
// largest cluster has 1,000 nodes and 5,000 OSDs.
package scale
