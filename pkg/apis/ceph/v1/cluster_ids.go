package v1

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// RadosNamespace returns the namespace's name in Ceph, which is empty for the pool's unnamed one.
func (n *CephBlockPoolRadosNamespace) RadosNamespace() string {
	if n.Spec.Name == ImplicitRadosNamespace {
		return ""
	}
	return cmp.Or(n.Spec.Name, n.Name)
}

// ClusterID returns what a StorageClass gives as its clusterID to put volumes in the namespace.
func (n *CephBlockPoolRadosNamespace) ClusterID() string {
	return cmp.Or(n.Spec.ClusterID, hashedClusterID(n.Namespace, n.Spec.BlockPoolName, "block", n.RadosNamespace()))
}

// GroupName returns the group's name in Ceph.
func (g *CephFilesystemSubVolumeGroup) GroupName() string { return cmp.Or(g.Spec.Name, g.Name) }

// ClusterID returns what a StorageClass gives as its clusterID to put volumes in the group.
func (g *CephFilesystemSubVolumeGroup) ClusterID() string {
	return cmp.Or(g.Spec.ClusterID, hashedClusterID(g.Namespace, g.Spec.FilesystemName, "file", g.GroupName()))
}

// hashedClusterID is Rook's. It is part of each volume's handle, and so can never change.
func hashedClusterID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "-")))
	return hex.EncodeToString(sum[:16])
}
