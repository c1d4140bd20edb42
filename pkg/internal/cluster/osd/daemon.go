package osd

import (
	"cmp"
	"context"
	"encoding/json"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const flagPublicAddress, flagBindAddress = "--public-addr=", "--public-bind-addr="

// Daemons lists the OSDs for the restart gate, by id. Those that are being removed, or
// that Ceph no longer has, are left out.
func (o *Orchestrator) Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	s, err := takeSnapshot(ctx, c, &o.cache)
	if err != nil {
		return nil, err
	}
	daemons := make([]daemon.Daemon, 0, len(s.instances))
	for _, osd := range s.instances {
		if !s.active(osd) {
			continue
		}
		d, err := s.daemon(ctx, s.targetOf(osd), osd)
		if err != nil {
			return nil, err
		}
		daemons = append(daemons, d)
	}
	return daemons, nil
}

// active reports whether an OSD is meant to be running.
func (f *clusterFacts) active(osd *instance) bool {
	_, held := f.held[osd.uuid]
	return !held && !f.purged(osd)
}

func (f *clusterFacts) purged(osd *instance) bool {
	known, ok := f.inCeph[osd.uuid]
	return f.inCeph != nil && (!ok || known.ID != osd.id)
}

func (s *snapshot) daemon(ctx context.Context, t *target, osd *instance) (daemon.Daemon, error) {
	d := daemon.New(s.Cluster, daemon.OSD, strconv.Itoa(osd.id))
	d.Selector = map[string]string{kube.LabelApp: daemon.OSD.App(), kube.LabelCluster: s.Namespace, osdpod.LabelID: d.ID}
	d.ImageOnly = osd.keepsRookPod
	own, class := osd.own, cmp.Or(s.configuredClass(t, osd), osd.class)
	if t.named {
		own = t.own
	}
	override, err := s.configOverride(ctx, osd.host)
	if err != nil {
		return d, err
	}
	in := &d.Inputs
	in.Resources = mergeResources(s.Spec.Resources["osd"], s.Spec.Resources["osd-"+class], own.Resources)
	if in.Placement = placementOf(s.Spec, "osd", own.Placement); osd.host != "" {
		in.Placement = cephv1.Placement{Tolerations: in.Placement.Tolerations} // all that a pinned pod can use
	}
	key := s.keyrings.keyID(osd)
	in.Key = key
	in.Add("class", class)
	in.Add("scheduler", own.Scheduler)
	in.Add("tuning", own.Tuning)
	in.Add("config", override)
	in.Add("capacity", t.group.capacity()) // an OSD grows into its volume when it starts
	in.Add("passphrase", s.keyPlace(osd).Input())
	in.Add("flapping", flapHold(s.Spec))
	d.Shape = func(pod *daemon.Pod) { s.shape(pod, t, osd, own, class, override) }
	d.Labels = osd.labels(class)
	d.MayStop = func(ctx context.Context) (string, error) {
		switch {
		case osd.claim != "" && t.group == nil:
			return "its claim " + osd.claim + " is gone or going, so it could not start again; remove the OSD", nil
		case osd.layout.Encrypted:
			if why, err := passphrase.Objection(ctx, s.Cluster, osd.deployment); why != "" || err != nil {
				return why, err
			}
		}
		if osd.keepsRookPod {
			return "", nil
		}
		return s.keyrings.objection(ctx, osd, key)
	}
	return d, nil
}

// configOverride names the ConfigMap that replaces the cluster's ceph.conf on one node, if there is one.
func (s *snapshot) configOverride(ctx context.Context, host string) (string, error) {
	if host == "" {
		return "", nil
	}
	cm, found, err := s.Kube.ConfigMaps.Get(ctx, s.Namespace, daemon.OverrideName+"-"+host)
	if !found {
		return "", err
	}
	if _, meant := cm.Labels[labelNodeOverride]; !meant {
		return "", nil
	}
	return cm.Name, nil
}

func (i *instance) labels(class string) map[string]string {
	labels := map[string]string{
		labelClass: naming.LabelValue(class), labelMedia: i.media, osdpod.LabelStore: i.store,
		labelPortable:         strconv.FormatBool(i.host == ""),
		osdpod.LabelEncrypted: strconv.FormatBool(i.layout.Encrypted), "failure-domain": naming.LabelValue(cmp.Or(i.host, i.claim)),
	}
	for level, name := range i.location {
		labels["topology-location-"+level] = naming.LabelValue(name)
	}
	if i.claim != "" {
		labels[osdpod.LabelClaim], labels[osdpod.LabelSet] = i.claim, i.set
	}
	return labels
}

func (s *snapshot) shape(pod *daemon.Pod, t *target, osd *instance, own ownSettings, class, override string) {
	id := strconv.Itoa(osd.id)
	dir, hostDir := "/var/lib/ceph/osd/ceph-"+id, s.FSID+"_"+osd.uuid
	data, db, wal := osd.layout.Data, osd.layout.DB, osd.layout.WAL
	if osd.claim == "" {
		pod.MountHostDevices()
	} else {
		hostDir = path.Join(osd.claim, "ceph-"+id)
		data, db, wal = t.group.attach(pod, osd)
	}
	if s.Spec.DataDirHostPath == "" {
		pod.MountEmptyDir("activate-osd", dir)
	} else {
		pod.MountHostPath("activate-osd", path.Join(s.Spec.DataDirHostPath, s.Namespace, hostDir), dir)
	}
	pod.MountKeyring(keyringName(osd.id))
	if i := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == daemon.OverrideName }); override != "" {
		pod.Spec.Volumes[i].VolumeSource = daemon.OverrideSource(override)
	}
	osd.place(pod, own)
	for _, v := range [][2]string{
		{"ROOK_OSD_ID", id}, {osdpod.EnvUUID, osd.uuid}, {osdpod.EnvData, data}, {osdpod.EnvDB, db}, {osdpod.EnvWAL, wal},
		{envClass, class}, {envNode, cmp.Or(osd.host, osd.claim)}, {envAffinity, osd.affinity},
	} {
		if v[1] != "" {
			pod.Env(v[0], v[1])
		}
	}
	if osd.claim != "" {
		pod.Env("ROOK_PVC_BACKED_OSD", "true")
	}
	if size := pod.Annotations[cephpod.EnvThreadCache]; size != "" {
		pod.Env(cephpod.EnvThreadCache, size)
	}
	addEnvOverride(pod)
	start := []string{
		"osd", "start", "--id=" + id, "--uuid=" + daemon.Literal(osd.uuid), "--fsid=" + s.FSID, "--dir=" + dir,
		"--data=" + daemon.Literal(data), "--db=" + daemon.Literal(db), "--wal=" + daemon.Literal(wal),
	}
	if growthAborts(s.Image.Version) {
		start = append(start, "--keep-labels=true")
	}
	if hold := flapHold(s.Spec); hold != "" {
		start = append(start, "--hold-after-flapping="+hold)
	}
	start = append(start, s.addLayers(pod, osd)...)
	pod.Agent(slices.Concat(start, []string{"--"}, pod.CephFlags(id), s.osdFlags(osd), derivedFlags(own.Tuning, pod.Main().Resources))...)
}

func (s *snapshot) osdFlags(osd *instance) []string {
	flags := []string{osdpod.FlagLocation + daemon.Literal(osd.location.String())}
	if osd.weight != "" {
		flags = append(flags, flagWeight+daemon.Literal(osd.weight))
	}
	// Rook's Service for such an OSD stays, and other Kubernetes clusters reach the OSD only there.
	if s.Spec.Network.MultiClusterService.Enabled && osd.deployment != nil && osdpod.Flag(osd.deployment, flagBindAddress) != "" {
		if exported, err := netip.ParseAddr(osdpod.Flag(osd.deployment, flagPublicAddress)); err == nil {
			flags = append(flags, flagPublicAddress+exported.String(), flagBindAddress+"$(ROOK_POD_IP)", "--cluster-addr=$(ROOK_POD_IP)")
		}
	}
	if !s.HostNetwork() {
		// The mons may see a pod's traffic come from its node's address.
		flags = append(flags, "--ms-learn-addr-from-peer=false")
	}
	return flags
}

func (i *instance) place(pod *daemon.Pod, own ownSettings) {
	pod.Spec.SchedulerName = own.Scheduler
	if encoded, err := json.Marshal(own); err == nil && string(encoded) != "{}" {
		pod.Annotations[annotationOwn] = string(encoded)
	}
	if i.host != "" {
		pod.PinTo(i.host)
		return
	}
	pod.LeaveUnreachableNode()
	if label, value, ok := strings.Cut(i.affinity, "="); ok {
		pod.RequireNodeLabel(label, value)
	}
}
