package csidriver

import (
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// driver is one pass over one driver.
type driver struct {
	*world
	name string
	kind driverType
	// record is nil unless corvid runs the driver.
	record *record
	config settings.CSIDriver
	memory *driverMemory
}

// driverMemory lasts between passes. Losing it costs time and calls.
type driverMemory struct {
	access memo[struct{}]
	// mounts are by node.
	mounts       map[string]*memo[[]*corev1.PersistentVolume]
	hasSnapshots memo[bool]
	// refusal is why the API server takes no node plugin.
	refusal memo[string]
	// configuration is the hash of what the pods' ConfigMaps held at the last pass.
	configuration string
	// relabelled is when a predecessor's pods were last seen to need our label.
	relabelled time.Time
}

func (w *world) driver(name string) *driver {
	if w.memories == nil {
		w.memories = map[string]*driverMemory{}
	}
	if w.memories[name] == nil {
		w.memories[name] = &driverMemory{mounts: map[string]*memo[[]*corev1.PersistentVolume]{}}
	}
	d := &driver{world: w, name: name, memory: w.memories[name]}
	d.kind, _ = typeOf(name)
	d.setRecord(w.records[name])
	return d
}

func (d *driver) setRecord(r *record) {
	var inherited map[string]string
	if d.record = r; r != nil {
		d.records[d.name], inherited = r, r.Legacy.Settings
	}
	d.config = d.settings.CSI.Driver(d.kind.name, inherited)
}

func (d *driver) object() *storagev1.CSIDriver { return d.drivers[d.name] }

func (d *driver) enabled() bool { return !d.settings.CSI.Disabled && d.config.Enabled }

func (d *driver) sync(ctx context.Context) (pass.Report, error) {
	if d.record == nil {
		if report, err := d.claim(ctx); d.record == nil || err != nil {
			return report, err
		}
	}
	if d.record.AsFound {
		if err := d.keepAsFound(ctx); err != nil {
			return pass.Report{}, err
		}
	}
	if !d.enabled() {
		return d.standDown(ctx)
	}
	moves := d.settings.CSINamespace != "" && d.settings.CSINamespace != d.record.Namespace
	reattaches := attachRequired(d.object()) != d.config.AttachRequired
	// What cannot change in a running driver is changed by removing it. The next pass makes it again.
	if d.record.Predecessor == nil && (!d.needs(d.name) || moves || reattaches) {
		if report, inUse, err := d.removeIfUnused(ctx); !inUse || err != nil {
			return report, err
		}
	}
	report, err := d.run(ctx)
	if moves {
		report = report.Warn(ReasonSettingHeld, "CORVID_CSI_NAMESPACE does not move %s out of namespace %s while it has volumes; "+
			"remove the setting", d.name, d.record.Namespace)
	}
	if reattaches {
		report = report.Warn(ReasonSettingHeld, "%s cannot change while %s has volumes; remove the setting",
			d.kind.key("CSI_<TYPE>_ATTACH_REQUIRED"), d.name)
	}
	return report, err
}

// run makes the workloads of a driver that is ours.
func (d *driver) run(ctx context.Context) (pass.Report, error) {
	set, err := d.daemonSet(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	if report, err := d.checkGround(ctx, set); !report.IsDone() || err != nil {
		return report, err
	}
	if err := errors.Join(d.saveRecord(ctx), d.grantAccess(ctx)); err != nil {
		return pass.Report{}, err
	}
	snapshots, err := d.snapshotSupport(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	var applied pass.Report
	if !d.record.AsFound {
		if applied, err = d.apply(ctx, set, snapshots); err != nil {
			return applied, err
		}
	}
	if set, err = d.daemonSet(ctx); set == nil || err != nil {
		return applied, err
	}
	pods, err := d.pods(ctx, d.kind.plugin())
	if err != nil {
		return applied, err
	}
	updates, updateErr := d.update(ctx, set, pods)
	health, healthErr := d.health(ctx, set, pods)
	return pass.Worst(d.settled(), applied, updates, health, d.checkSnapshotClasses(snapshots)),
		errors.Join(updateErr, healthErr, d.refreshConfiguration(ctx, pods))
}

func (d *driver) settled() pass.Report {
	if d.record.AsFound {
		return pass.Done("%s as Rook made it, until a setting changes it", runsIn(d.name, d.record.Namespace))
	}
	return pass.Done("%s, with ceph-csi %s", runsIn(d.name, d.record.Namespace), d.record.Image.Version)
}

func runsIn(driver, namespace string) string { return driver + " runs in namespace " + namespace }

// checkGround is done if the driver has its socket to itself, and a namespace.
func (d *driver) checkGround(ctx context.Context, ours *appsv1.DaemonSet) (pass.Report, error) {
	s, err := d.look(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	if rival := d.rival(s); rival != nil {
		return d.conflict(rival), nil
	}
	if ours != nil {
		return pass.Report{}, nil
	}
	return d.leaveLostNamespace(ctx)
}

// rival is a DaemonSet on the driver's socket that is neither ours nor being taken over.
func (d *driver) rival(s survey) *appsv1.DaemonSet {
	rival, _ := sliceutil.Find(s.on(d.name), func(set *appsv1.DaemonSet) bool {
		ours := set.Namespace == d.record.Namespace && set.Name == d.kind.plugin()
		return !ours && (d.record.Predecessor == nil || d.record.Predecessor.UID != set.UID)
	})
	return rival
}

func (d *driver) conflict(rival *appsv1.DaemonSet) pass.Report {
	return pass.Blocked(ReasonConflict, "DaemonSet %s/%s serves the socket of %s, which corvid runs, and mounts fail while two do; "+
		"delete it, or set ROOK_CSI_DISABLE_DRIVER=true and delete DaemonSet %s/%s",
		rival.Namespace, rival.Name, d.name, d.record.Namespace, d.kind.plugin())
}

// apply writes the workloads, once the image is known to run. have is nil if there is no DaemonSet yet.
func (d *driver) apply(ctx context.Context, have *appsv1.DaemonSet, snapshots snapshotSupport) (pass.Report, error) {
	if report, err := d.inspectImage(ctx); !report.IsDone() || err != nil {
		return report, err
	}
	b, err := d.builder(ctx, snapshots)
	if err != nil {
		return pass.Report{}, err
	}
	report, want := b.check(), b.daemonSet()
	if d.record.Predecessor != nil && have == nil {
		if report, err := d.succeed(ctx, want); !report.IsDone() || err != nil {
			return report, err
		}
	}
	if _, err := d.Kube.Driver.Deployments.Apply(ctx, b.deployment()); err != nil {
		return report, err
	}
	if objection, err := d.mayApply(ctx, have, want); !objection.IsDone() || err != nil {
		return pass.Worst(report, objection), err
	}
	d.record.Predecessor = nil
	d.record.stamp(want)
	if _, err := d.Kube.Driver.DaemonSets.Apply(ctx, want); err != nil {
		return report, err
	}
	return report, d.saveRecord(ctx)
}

func (d *driver) mayApply(ctx context.Context, have, want *appsv1.DaemonSet) (pass.Report, error) {
	if have != nil {
		return d.checkPlacement(ctx, have, want)
	}
	s, err := d.lookAfresh(ctx)
	if rival := d.rival(s); rival != nil {
		return d.conflict(rival), err
	}
	if taken, found := sliceutil.Find(s.sets, func(set *appsv1.DaemonSet) bool {
		return set.Namespace == want.Namespace && set.Name == want.Name && socketOf(set) != d.name
	}); found {
		return d.nameTaken(taken), err
	}
	return pass.Report{}, err
}

// daemonSet returns nil if the driver has none.
func (d *driver) daemonSet(ctx context.Context) (*appsv1.DaemonSet, error) {
	set, found, err := d.Kube.Driver.DaemonSets.Get(ctx, d.record.Namespace, d.kind.plugin())
	if !found || socketOf(set) != d.name {
		return nil, err
	}
	return set, nil
}

func (d *driver) pods(ctx context.Context, app string) ([]*corev1.Pod, error) {
	return d.Kube.Driver.Pods.List(ctx, d.record.Namespace, labels.Set{kube.LabelApp: app})
}

// refreshConfiguration touches the pods when their ConfigMaps have changed. A kubelet then renews the files at once,
// and not a minute or two later: until then a new clusterID would be unknown.
func (d *driver) refreshConfiguration(ctx context.Context, plugins []*corev1.Pod) error {
	var versions string
	for _, name := range []string{clustersConfig, mappingConfig} {
		configMap, found, err := d.Kube.ConfigMaps.Get(ctx, d.record.Namespace, name)
		if !found {
			return err
		}
		versions += kube.Hash(configMap.Data)
	}
	controllers, err := d.pods(ctx, d.kind.controller())
	last := d.memory.configuration
	if d.memory.configuration = versions; last == "" || last == versions {
		return err
	}
	pods := slices.Concat(controllers, plugins)
	for _, pod := range pods[:min(len(pods), maxRefreshed)] {
		// A pod that is missed gets the files later.
		_, _ = d.Kube.Driver.Pods.PatchAnyVersion(ctx, pod, func(next *corev1.Pod) {
			next.Annotations = kube.Merged(next.Annotations, map[string]string{annotationRefreshed: kube.Hash(versions)})
		})
	}
	return err
}

const (
	annotationRefreshed = "corvid/configuration"
	maxRefreshed        = 100
)
