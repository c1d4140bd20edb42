package filesystem

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Daemons offers the cluster's MDSs to the restart gate. A filesystem's idle daemons come first, so that its
// clients see as few failovers as may be.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	filesystems, err := kinds.Filesystems.In(c.Kube).List(ctx, c.Namespace, nil)
	if err != nil || len(filesystems) == 0 {
		return nil, err
	}
	var fsMap ceph.FSMap
	if c.Ceph != nil {
		if fsMap, err = c.Ceph.FSMap(ctx); err != nil {
			return nil, err
		}
	}
	var daemons []daemon.Daemon
	for _, obj := range filesystems {
		if kube.Paused(obj) || len(validation.Filesystem(obj).Errors()) > 0 {
			continue
		}
		var busy []daemon.Daemon
		for _, id := range mdsIDs(obj) {
			d, keyed, err := describe(ctx, c, obj, id)
			if err != nil {
				return nil, err
			}
			d.MayStop = func(ctx context.Context) (string, error) { return mayStop(ctx, c, obj, id) }
			d.Serving = func(ctx context.Context) (bool, error) { return serving(ctx, c, obj, id) }
			if mds, known := fsMap.MDS(id); keyed && known && mds.HoldsRank() {
				busy = append(busy, d)
			} else if keyed {
				daemons = append(daemons, d)
			}
		}
		daemons = append(daemons, busy...)
	}
	return daemons, nil
}

func mayStop(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, id string) (string, error) {
	f, err := observe(ctx, c, obj)
	if err != nil || !f.exists {
		return "", err
	}
	if why, err := f.prepareUpgrade(ctx); why != "" || err != nil {
		return why, err
	}
	if mds, known := f.fsMap.MDS(id); !known || !mds.HoldsRank() || c.Spec.SkipUpgradeChecks {
		return "", nil
	}
	// With no daemon to spare Ceph would never agree, so the clients wait for the restart.
	if len(mdsIDs(obj)) <= f.have.MaxMDS && f.have.Count(ceph.MDSActive) == len(f.have.Ranks) {
		return "", nil
	}
	verdict, err := c.Ceph.MDSOKToStop(ctx, id)
	if c.Spec.ContinueUpgradeAfterChecksEvenIfNotHealthy {
		return "", err
	}
	return verdict.Reason, err
}

// prepareUpgrade follows Ceph's procedure: ranks of different versions must never talk to each other, nor may
// one version replay the other's journal as it is written.
func (f *filesystem) prepareUpgrade(ctx context.Context) (string, error) {
	if mixed, err := f.runsOtherVersion(ctx); err != nil || !mixed {
		return "", err
	}
	f.record.Value.UpgradeTo = f.Image.Name
	if err := f.record.Save(ctx); err != nil {
		return "", err
	}
	if held, err := f.setRanks(ctx, 1, false); held != "" || err != nil {
		return held, err
	}
	if len(f.have.Ranks) > 1 || f.have.MaxMDS > 1 || f.have.Flags.StandbyReplay || f.have.Count(ceph.MDSStandbyReplay) > 0 {
		return fmt.Sprintf("filesystem %s is going down to one rank with no standby-replay, for the upgrade", f.obj.Name), nil
	}
	return "", nil
}

// runsOtherVersion reports whether any MDS of the filesystem runs, or would start with, another Ceph than the wanted one.
func (f *filesystem) runsOtherVersion(ctx context.Context) (bool, error) {
	all, err := deployments(ctx, f.Kube, f.Namespace, f.obj.Name)
	if err != nil {
		return false, err
	}
	versions, err := f.Ceph.DaemonVersions(ctx, "mds")
	return slices.ContainsFunc(all, func(deployment *appsv1.Deployment) bool {
		id := deployment.Labels[daemon.LabelID]
		if _, known := f.fsMap.MDS(id); known && !versions[id].IsZero() && versions[id] != f.Image.Version {
			return true
		}
		return deployment.Spec.Template.Spec.Containers[0].Image != f.Image.Name &&
			deployment.Labels[daemon.LabelCephVersion] != f.Image.Version.String()
	}), err
}

// followUpgrade reports whether the filesystem must stay at one rank, and notes when that is over.
func (f *filesystem) followUpgrade(ctx context.Context) (bool, error) {
	if f.record.Value.UpgradeTo == "" {
		return false, nil
	}
	if mixed, err := f.runsOtherVersion(ctx); err != nil || mixed {
		return true, err
	}
	f.record.Value.UpgradeTo = ""
	return false, storage.Save(ctx, f.record)
}

func serving(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, id string) (bool, error) {
	fsMap, err := c.Ceph.FSMap(ctx)
	_, known := fsMap.MDS(id)
	fs, _ := fsMap.Filesystem(obj.Name)
	return known && fs.Count(ceph.MDSActive) == len(fs.Ranks), err
}
