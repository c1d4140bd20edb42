package validation

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// maxFilesystemName leaves room for a daemon's letters in a label's value.
const maxFilesystemName = 60

// Filesystem checks a CephFilesystem.
func Filesystem(filesystem *cephv1.CephFilesystem) Findings {
	var fs Findings
	name, spec := filesystem.Name, filesystem.Spec
	if len(name) > maxFilesystemName || (name != "" && name[0] >= '0' && name[0] <= '9') {
		fs.refuse("metadata.name", "an MDS cannot be named after it",
			fmt.Sprintf("start with a letter, and use at most %d characters", maxFilesystemName))
	}
	// Without any pools, the resource runs MDSs for a filesystem that was made by hand.
	if len(spec.DataPools) > 0 || spec.MetadataPool.IsReplicated() || spec.MetadataPool.IsErasureCoded() {
		fs.filesystemPools(filesystem)
	}
	server := spec.MetadataServer
	if server.ActiveCount < 1 || server.ActiveCount > 50 {
		fs.refuse("spec.metadataServer.activeCount", fmt.Sprintf("%d is out of range", server.ActiveCount), "use 1 to 50")
	}
	fs.cacheFactor("spec.metadataServer.cacheMemoryLimitFactor", server.CacheMemoryLimitFactor)
	fs.cacheFactor("spec.metadataServer.cacheMemoryRequestFactor", server.CacheMemoryRequestFactor)
	fs.storageDaemon("spec.metadataServer", server.Placement, server.Resources)
	fs.filesystemMirroring(spec)
	return fs
}

func (fs *Findings) filesystemPools(filesystem *cephv1.CephFilesystem) {
	if len(filesystem.Spec.DataPools) == 0 {
		fs.refuse("spec.dataPools", "a filesystem needs a data pool", "add a replicated one")
	}
	seen := map[string]bool{}
	for i, pool := range filesystem.Pools() {
		path := filesystemPoolPath(i)
		fs.pool(path, pool.PoolSpec)
		fs.word(path+".name", pool.Name)
		fs.ignored(pool.EnableRBDStats, path+".enableRBDStats")
		if seen[pool.Name] {
			fs.refuse(path+".name", "another pool of the filesystem is also "+pool.Name, "give each its own name")
		}
		seen[pool.Name] = true
		if pool.Application != "" && pool.Application != "cephfs" {
			fs.refuse(path+".application", "a filesystem's pools have the application cephfs", "remove the field")
		}
		switch {
		case i == 0:
			fs.poolWithOmap(path, pool.PoolSpec)
		case i == 1 && pool.IsErasureCoded():
			fs.warn(path, "the first data pool also holds metadata, so Ceph makes no new filesystem on an erasure-coded one",
				"list a replicated pool first")
		}
	}
}

// filesystemPoolPath gives the field of an entry of CephFilesystem.Pools.
func filesystemPoolPath(i int) string {
	if i == 0 {
		return "spec.metadataPool"
	}
	return fmt.Sprintf("spec.dataPools[%d]", i-1)
}

func (fs *Findings) cacheFactor(path string, factor *float64) {
	if factor != nil && (*factor <= 0 || *factor > 1) {
		fs.refuse(path, fmt.Sprintf("%v is not a share of the pod's memory", *factor), "use more than 0 and at most 1")
	}
}

func (fs *Findings) storageDaemon(path string, placement cephv1.Placement, resources corev1.ResourceRequirements) {
	for _, key := range placement.UnknownKeys {
		fs.warn(path+".placement."+key, "there is no such field", "correct or remove it")
	}
	fs.sizeUnits(path+".resources", resources)
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if limit, limited := resources.Limits[name]; limited && limit.Cmp(resources.Requests[name]) < 0 {
			fs.refuse(path+".resources.limits."+string(name), "the limit is below the request", "raise the limit")
		}
	}
}
