package encryption

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// restoreImported gives the mons the passphrases that an import has brought, where they lack them. It overwrites none.
func restoreImported(ctx context.Context, c *pass.Cluster) (report pass.Report, err error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, osdkey.ExportedSecret)
	if !found || c.Ceph == nil {
		return report, err
	}
	stored, err := c.Ceph.OSDPassphrases(ctx)
	if err != nil {
		return report, err
	}
	for uuid, passphrase := range secret.Data {
		if stored[uuid] != "" || !slices.ContainsFunc(c.View.OSDs.OSDs, func(osd ceph.OSD) bool { return osd.UUID == uuid }) {
			continue
		}
		if err := c.Ceph.ConfigKeySet(ctx, osdkey.MonKey(uuid), passphrase); err != nil {
			return report, err
		}
		c.Announce(ctx, ReasonImported, "Gave the mons the passphrase of the OSD with UUID "+uuid)
	}
	err = guard.DropExportedPassphrases(ctx, c)
	if refusal, refused := guard.Refused(err); refused {
		return report.Warn(ReasonImported, "Secret %s is kept: %s", secret.Name, refusal.Objection), nil
	}
	return report, err
}
