package validation

import (
	"fmt"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// RadosNamespace checks a CephBlockPoolRadosNamespace.
func RadosNamespace(namespace *cephv1.CephBlockPoolRadosNamespace) Findings {
	var fs Findings
	spec := namespace.Spec
	if spec.BlockPoolName == "" {
		fs.refuse("spec.blockPoolName", "no pool is named", "name a CephBlockPool")
	}
	fs.word("spec.blockPoolName", spec.BlockPoolName)
	fs.word("spec.name", namespace.RadosNamespace())
	fs.clusterID(spec.ClusterID, namespace.Namespace)
	fs.namespaceMirroring(spec.Mirroring)
	return fs
}

// SubVolumeGroup checks a CephFilesystemSubVolumeGroup.
func SubVolumeGroup(group *cephv1.CephFilesystemSubVolumeGroup) Findings {
	var fs Findings
	spec := group.Spec
	if spec.FilesystemName == "" {
		fs.refuse("spec.filesystemName", "no filesystem is named", "name a CephFilesystem")
	}
	fs.word("spec.filesystemName", spec.FilesystemName)
	if slices.Contains([]string{".", "..", "_nogroup", "_index", "_legacy", "_deleting"}, spec.Name) {
		fs.refuse("spec.name", fmt.Sprintf("the directory %q is Ceph's own", spec.Name), "choose another name")
	} else {
		fs.word("spec.name", spec.Name)
	}
	fs.word("spec.dataPoolName", spec.DataPoolName)
	fs.clusterID(spec.ClusterID, group.Namespace)
	if spec.Quota != nil {
		fs.byteCount("spec.quota", spec.Quota.String())
	}
	var pins []string
	for name, set := range map[string]bool{
		"export": spec.Pinning.Export != nil, "distributed": spec.Pinning.Distributed != nil, "random": spec.Pinning.Random != nil,
	} {
		if set {
			pins = append(pins, name)
		}
	}
	if slices.Sort(pins); len(pins) > 1 {
		fs.refuse("spec.pinning", "it has "+strings.Join(pins, " and "), "keep one of them")
	}
	return fs
}

func (fs *Findings) clusterID(id, namespace string) {
	if id != "" && id == namespace {
		fs.refuse("spec.clusterID", id+" is the clusterID of the cluster itself", "choose another, or leave it out")
	}
}
