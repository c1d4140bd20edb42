// Package all lists the storage kinds that corvid reconciles.
package all

import (
	"context"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/bucket"
	"github.com/corvid-operator/corvid/pkg/internal/storage/cephclient"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/fsmirror"
	"github.com/corvid-operator/corvid/pkg/internal/storage/nfs"
	"github.com/corvid-operator/corvid/pkg/internal/storage/notify"
	"github.com/corvid-operator/corvid/pkg/internal/storage/nvmeof"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
	"github.com/corvid-operator/corvid/pkg/internal/storage/radosnamespace"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
	"github.com/corvid-operator/corvid/pkg/internal/storage/subvolumegroup"
)

// Reconcilers has each kind once.
var Reconcilers = []storage.Reconciler{
	pool.Kind().Reconciler(),
	rbdmirror.Kind().Reconciler(),
	filesystem.Kind().Reconciler(),
	radosnamespace.Kind().Reconciler(),
	subvolumegroup.Kind().Reconciler(),
	fsmirror.Kind().Reconciler(),
	nfs.Kind().Reconciler(),
	nvmeof.Kind().Reconciler(),
	objectstore.RealmKind().Reconciler(),
	objectstore.ZoneGroupKind().Reconciler(),
	objectstore.ZoneKind().Reconciler(),
	objectstore.Kind().Reconciler(),
	objectstore.UserKind().Reconciler(),
	objectstore.AccountKind().Reconciler(),
	notify.TopicKind().Reconciler(),
	notify.NotificationKind().Reconciler(),
	cephclient.Kind().Reconciler(),
	bucket.Kind().Reconciler(),
}

// Daemons lists the daemons that a cluster's storage resources should have now. It changes nothing.
func Daemons(ctx context.Context, c *pass.Cluster) (all []daemon.Daemon, err error) {
	for _, kind := range Reconcilers {
		if kind.Daemons == nil {
			continue
		}
		daemons, err := kind.Daemons.List(ctx, c)
		if err != nil {
			return nil, err
		}
		for _, d := range daemons {
			if d.Kind.RestartOrder() < 0 {
				return nil, fmt.Errorf("the catalogue lacks the daemon type %s of %s", d.Kind, kind.Kind)
			}
		}
		all = append(all, daemons...)
	}
	return all, nil
}
