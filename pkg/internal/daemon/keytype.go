package daemon

import (
	"cmp"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// KeyType is the type of new daemon keys: the spec's, else the best that Ceph has if the spec allows it, else aes.
func KeyType(spec cephv1.ClusterCephxSpec, best ceph.KeyType) ceph.KeyType {
	if len(spec.AllowedCiphers) > 0 && !slices.Contains(spec.AllowedCiphers, string(best)) {
		best = ceph.AES
	}
	return cmp.Or(ceph.KeyType(spec.Daemon.KeyType), best, ceph.AES)
}
