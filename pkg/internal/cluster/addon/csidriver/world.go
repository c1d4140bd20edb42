package csidriver

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// world is what one pass has read from the caches.
type world struct {
	*Addon
	settings settings.Settings

	// clusters are namespaces, the oldest cluster's first. Those in running are corvid's by now.
	clusters, running []string
	// storage lists, by type of driver, the clusters with a pool or filesystem for it.
	storage map[string][]string
	// classes and claimed are the StorageClasses and volumes of these clusters.
	classes, claimed []use

	// These are by the driver's name. records has those that are ours, and damaged says why one's cannot be read.
	drivers     map[string]*storagev1.CSIDriver
	records     map[string]*record
	damaged     map[string]error
	volumes     map[string][]*corev1.PersistentVolume
	attachments map[string][]*storagev1.VolumeAttachment
	registered  map[string]map[string]bool

	nodes  map[string]*corev1.Node
	prefix string
	// elsewhere has the drivers that others were found to run, and probes the pods that inspect an image.
	elsewhere map[string]bool
	probes    []string
	retry     time.Duration
}

// use is a class or a volume of a cluster, and the driver that it names.
type use struct{ driver, cluster, object string }

func (a *Addon) observe(ctx context.Context, s settings.Settings) (*world, error) {
	w := &world{
		Addon: a, settings: s, storage: map[string][]string{}, elsewhere: map[string]bool{},
		drivers: map[string]*storagev1.CSIDriver{}, records: map[string]*record{}, damaged: map[string]error{},
	}
	if err := w.observeClusters(ctx); err != nil {
		return nil, err
	}
	classes, err := a.Kube.StorageClasses.List(ctx, "", nil)
	if err != nil {
		return nil, err
	}
	for _, class := range classes {
		if cluster := classCluster(class, w.clusters); cluster != "" {
			w.classes = append(w.classes, use{class.Provisioner, cluster, "StorageClass " + class.Name})
		}
	}
	drivers, err := a.Kube.CSIDrivers.List(ctx, "", nil)
	for _, driver := range drivers {
		if !kube.IsCephDriver(driver.Name) {
			continue
		}
		w.drivers[driver.Name] = driver
		_, known := typeOf(driver.Name)
		switch r, err := recordOf(driver); {
		case err != nil:
			w.damaged[driver.Name] = err
		case r != nil && known && a.watches(r.Cluster):
			w.records[driver.Name] = r
		}
	}
	return w, err
}

func (a *Addon) watches(namespace string) bool {
	return slices.Contains(a.Scope, "") || slices.Contains(a.Scope, namespace)
}

func (w *world) observeClusters(ctx context.Context) error {
	clusters, err := kube.ListIn(ctx, w.Kube.Clusters.List, w.Scope)
	if err != nil {
		return err
	}
	slices.SortStableFunc(clusters, func(a, b *cephv1.CephCluster) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	for _, cluster := range clusters {
		namespace := cluster.Namespace
		if slices.Contains(w.clusters, namespace) {
			continue
		}
		if w.clusters = append(w.clusters, namespace); w.Running(namespace) {
			w.running = append(w.running, namespace)
		}
		for _, t := range driverTypes {
			if t.hasStorage == nil {
				continue
			}
			if has, err := t.hasStorage(ctx, w.Kube, namespace); err != nil {
				return err
			} else if has {
				w.storage[t.name] = append(w.storage[t.name], namespace)
			}
		}
	}
	return nil
}

func (w *world) observeVolumes(ctx context.Context) error {
	w.volumes, w.attachments = map[string][]*corev1.PersistentVolume{}, map[string][]*storagev1.VolumeAttachment{}
	w.registered, w.nodes = map[string]map[string]bool{}, map[string]*corev1.Node{}
	volumes, err := w.Kube.CSIVolumes.List(ctx, "", nil)
	if err != nil {
		return err
	}
	for _, volume := range volumes {
		if !kube.IsCephVolume(volume) {
			continue
		}
		driver := volume.Spec.CSI.Driver
		w.volumes[driver] = append(w.volumes[driver], volume)
		if cluster := volumeCluster(volume, w.clusters); cluster != "" {
			w.claimed = append(w.claimed, use{driver, cluster, "PersistentVolume " + volume.Name})
		}
	}
	attachments, err := w.Kube.Attachments.List(ctx, "", nil)
	if err != nil {
		return err
	}
	for _, attachment := range attachments {
		w.attachments[attachment.Spec.Attacher] = append(w.attachments[attachment.Spec.Attacher], attachment)
	}
	return w.observeNodes(ctx)
}

func (w *world) observeNodes(ctx context.Context) error {
	nodes, err := w.Kube.Nodes.List(ctx, "", nil)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		w.nodes[node.Name] = node
	}
	registrations, err := w.Kube.CSINodes.List(ctx, "", nil)
	for _, node := range registrations {
		for _, driver := range node.Spec.Drivers {
			if w.registered[driver.Name] == nil {
				w.registered[driver.Name] = map[string]bool{}
			}
			// A dead node's kubelet cannot take a registration back.
			if w.nodeReady(node.Name) {
				w.registered[driver.Name][node.Name] = true
			}
		}
	}
	return err
}

func (w *world) nodeReady(name string) bool {
	return w.nodes[name] != nil && kube.NodeReady(w.nodes[name])
}

// classCluster returns the cluster that a class is for, or "". Its clusterID may be a hash, but its Secrets are beside the cluster.
func classCluster(class *storagev1.StorageClass, clusters []string) string {
	return firstOf(class.Provisioner, clusters, class.Parameters["clusterID"],
		class.Parameters["csi.storage.k8s.io/provisioner-secret-namespace"])
}

func volumeCluster(volume *corev1.PersistentVolume, clusters []string) string {
	source := volume.Spec.CSI
	return firstOf(source.Driver, clusters, source.VolumeAttributes["clusterID"],
		cmp.Or(source.NodeStageSecretRef, source.ControllerExpandSecretRef, &corev1.SecretReference{}).Namespace)
}

func firstOf(driver string, clusters []string, candidates ...string) string {
	if _, known := typeOf(driver); !known {
		return ""
	}
	cluster, _ := sliceutil.Find(candidates, func(candidate string) bool { return slices.Contains(clusters, candidate) })
	return cluster
}

// named reports whether a class or a volume of our clusters names the driver.
func (w *world) named(driver string) bool {
	names := func(u use) bool { return u.driver == driver }
	return slices.ContainsFunc(w.classes, names) || slices.ContainsFunc(w.claimed, names)
}

// needs reports whether anything calls for the driver, whatever the settings allow.
func (w *world) needs(driver string) bool {
	prefix, kind, _ := kube.CephDriver(driver)
	return len(w.clusters) > 0 && prefix == w.prefix && (w.named(driver) || len(w.storage[kind]) > 0)
}

func (w *world) namespaces() []string {
	return sliceutil.Union(sliceutil.Map(slices.Collect(maps.Values(w.records)), func(r *record) string { return r.Namespace }))
}

// unserved warns each cluster of the drivers that it needs and that nobody runs.
func (w *world) unserved() map[string][]pass.Warning {
	warnings, seen := map[string][]pass.Warning{}, map[[2]string]bool{}
	needs := slices.Concat(w.classes, w.claimed)
	for _, t := range driverTypes {
		for _, cluster := range w.storage[t.name] {
			if w.settings.CSI.Disabled && len(w.drivers) == 0 {
				needs = append(needs, use{kube.CephDriverName(w.prefix, t.name), cluster, "A pool or filesystem"})
			}
		}
	}
	for _, u := range needs {
		key := [2]string{u.cluster, u.driver}
		if seen[key] || w.drivers[u.driver] != nil || w.elsewhere[u.driver] || len(w.registered[u.driver]) > 0 {
			continue
		}
		seen[key] = true
		if remedy := w.remedy(u.driver); remedy != "" {
			report := pass.Report{Warnings: warnings[u.cluster]}
			warnings[u.cluster] = report.Warn(ReasonNoDriver, "%s needs the CSI driver %s, which nobody runs; %s",
				u.object, u.driver, remedy).Warnings
		}
	}
	return warnings
}

// remedy is empty for a driver that corvid is about to run, or of which the condition speaks.
func (w *world) remedy(driver string) string {
	t, _ := typeOf(driver)
	switch ours := kube.CephDriverName(w.prefix, t.name); {
	case w.settings.CSI.Disabled:
		return "deploy ceph-csi yourself, or remove the setting ROOK_CSI_DISABLE_DRIVER"
	case !w.settings.CSI.Driver(t.name, nil).Enabled:
		return "deploy it yourself, or remove the setting " + t.key("ROOK_CSI_ENABLE_<TYPE>")
	case driver != ours:
		return "one set of drivers serves every cluster, so use " + ours + ", or deploy the other yourself"
	}
	return ""
}
