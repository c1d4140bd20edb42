package daemon

import (
	"cmp"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// KeyType is the type of new daemon keys: the spec's, else the best that Ceph has if the spec allows it, else aes.
func KeyType(spec cephv1.ClusterCephxSpec, best ceph.KeyType) ceph.KeyType {
	if len(spec.AllowedCiphers) > 0 && !slices.Contains(spec.AllowedCiphers, string(best)) {
		best = ceph.AES
	}
	return cmp.Or(ceph.KeyType(spec.Daemon.KeyType), best, ceph.AES)
}

// newKeyType goes by what the mons prefer, which is the image's best type once every daemon can read it.
func newKeyType(c *pass.Cluster) ceph.KeyType {
	return KeyType(c.Spec.Security.Cephx, c.View.Quorum.Ciphers.Preferred)
}
