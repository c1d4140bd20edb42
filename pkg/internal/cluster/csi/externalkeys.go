package csi

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// checkExternalKeys warns of what cannot read an external cluster's CSI keys, whether corvid made them or they were imported.
// The step for keys does so in other clusters. One who names the type knows best.
func checkExternalKeys(ctx context.Context, c *pass.Cluster) (report pass.Report, err error) {
	if !c.Spec.External.Enable || c.Spec.Security.Cephx.CSI.KeyType == string(ceph.AES256K) {
		return report, nil
	}
	var newer []string
	for _, u := range []user{rbdNode, cephFSNode} {
		secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, u.secret())
		if err != nil {
			return report, err
		} else if !found {
			continue
		}
		for _, key := range []string{keyKey, legacyKeyKey} {
			if keyType, _ := ceph.KeyTypeOf(string(secret.Data[key])); keyType == ceph.AES256K {
				newer = append(newer, u.secret())
				break
			}
		}
	}
	if len(newer) == 0 {
		return report, nil
	}
	old, err := daemon.NeedAES(ctx, c)
	if len(old) > 0 {
		report = daemon.WarnOfNewCSIKeys(report, old, "have the external cluster's admin allow keys of type aes, and put such keys in "+
			"the Secrets "+pass.Some(newer)+". If they do read this type, set security.cephx.csi.keyType to aes256k")
	}
	return report, err
}
