package filesystem

import (
	"cmp"
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// LabelFilesystem names the filesystem on the objects of its MDSs.
const LabelFilesystem = "rook_file_system"

func keyringOf(id string) daemon.Keyring {
	return daemon.Keyring{
		Secret: storage.KeyringSecret(daemon.MDS.App() + "-" + id), Entity: "mds." + id,
		Caps: ceph.Caps{"mon": "allow profile mds", "osd": "allow *", "mds": "allow"},
	}
}

// mdsIDs returns the ids of the wanted daemons: myfs-a, myfs-b and so on.
func mdsIDs(obj *cephv1.CephFilesystem) []string {
	count := obj.Spec.MetadataServer.ActiveCount
	if obj.Spec.MetadataServer.ActiveStandby {
		count *= 2
	}
	ids := make([]string, count)
	for i := range ids {
		ids[i] = obj.Name + "-" + storage.Letters(i)
	}
	return ids
}

// describe returns one MDS, or false while it has no key.
func describe(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, id string) (d daemon.Daemon, keyed bool, err error) {
	server := obj.Spec.MetadataServer
	d = storage.NewDaemon(c, daemon.MDS, id, "cephfilesystems", obj.Name, storage.PodSettings{
		Placement: server.Placement, Annotations: server.Annotations, Labels: server.Labels,
		Resources: server.Resources, PriorityClass: server.PriorityClassName, Startup: server.StartupProbe,
	})
	d.Selector[LabelFilesystem] = obj.Name
	d.Inputs.Liveness = server.LivenessProbe
	d.Inputs.Key, err = keyringOf(id).ID(ctx, c)
	d.Shape = func(pod *daemon.Pod) {
		dataDir := "/var/lib/ceph/mds/ceph-" + id
		args := append([]string{"run", "--own=" + dataDir, "--", "ceph-mds"}, pod.CephFlags(id)...)
		if !pod.Spec.HostNetwork && !c.Spec.Network.IsMultus() && !c.Spec.Network.DualStack && c.Spec.Network.IPFamily != cephv1.IPv6 {
			args = append(args, "--public-addr=$(ROOK_POD_IP)")
		}
		pod.Agent(args...)
		pod.MountKeyring(keyringOf(id).Secret)
		pod.MountEmptyDir("ceph-daemon-data", dataDir)
		pod.LeaveUnreachableNode()
		if server.Placement.PodAntiAffinity == nil {
			pod.Repel(&metav1.LabelSelector{MatchLabels: map[string]string{LabelFilesystem: obj.Name}}, c.Settings.HostnameLabel, false)
		}
	}
	return d, d.Inputs.Key != "", err
}

// mdsOptions returns what each daemon reads from the mons.
func mdsOptions(obj *cephv1.CephFilesystem, ids []string) options.Wanted {
	wanted := options.Wanted{}
	for _, id := range ids {
		wanted[options.NewKey("mds."+id, "mds_join_fs")] = options.Value{Text: obj.Name, Essential: true}
		if limit := cacheLimit(obj.Spec.MetadataServer); limit > 0 {
			wanted[options.NewKey("mds."+id, "mds_cache_memory_limit")] = options.Value{Text: strconv.FormatInt(limit, 10)}
		}
	}
	return wanted
}

// cacheLimit leaves the MDS room beside its cache, which it overruns under load.
func cacheLimit(server cephv1.MetadataServerSpec) int64 {
	share := func(memory corev1.ResourceList, factor *float64, fallback float64) int64 {
		return int64(float64(memory.Memory().Value()) * *cmp.Or(factor, &fallback))
	}
	return cmp.Or(
		share(server.Resources.Limits, server.CacheMemoryLimitFactor, 0.5),
		share(server.Resources.Requests, server.CacheMemoryRequestFactor, 0.8),
	)
}
