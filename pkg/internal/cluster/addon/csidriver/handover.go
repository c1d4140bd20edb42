package csidriver

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Handover is one driver that `corvid adopt --csi` would give to corvid.
type Handover struct {
	Driver, Namespace string
	// DaemonSet is empty if none runs the driver.
	DaemonSet string
	// ConfigMap lists the clusters that the driver knows, if it is not the one that corvid writes.
	ConfigMap string
	// Requested is set if ceph-csi-operator has a Driver for it.
	Requested bool
	// Settings are those that corvid keeps, unless the admin gives others.
	Settings map[string]string

	record record
}

// PlanHandovers finds the drivers that a cluster uses and that corvid does not run. It changes nothing.
func PlanHandovers(ctx context.Context, client *kube.Client, cluster string) (handovers []Handover, ours []string, err error) {
	w, err := (&Addon{Kube: client, Scope: []string{cluster}, Running: func(string) bool { return true }}).observe(ctx, settings.Settings{})
	if err == nil {
		err = w.observeVolumes(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	s, err := takeSurvey(ctx, client)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range w.candidates(cluster) {
		kind, _ := typeOf(name)
		switch object := w.drivers[name]; {
		case object != nil && object.Annotations[annotationRecord] != "":
			ours = append(ours, name)
		case object != nil || len(s.on(name)) > 0 || s.requested[name] != "":
			h, err := w.planHandover(ctx, s, cluster, name, kind)
			if err != nil {
				return nil, nil, err
			}
			handovers = append(handovers, h)
		}
	}
	return handovers, ours, nil
}

// candidates are all types under each prefix that the cluster's classes and volumes use, or else under its namespace.
func (w *world) candidates(cluster string) (names []string) {
	prefixes := sliceutil.Union(sliceutil.Map(slices.Concat(w.classes, w.claimed), func(u use) string { return prefixOf(u.driver) }))
	if len(prefixes) == 0 {
		prefixes = []string{cluster}
	}
	for _, prefix := range prefixes {
		for _, t := range driverTypes {
			names = append(names, kube.CephDriverName(prefix, t.name))
		}
	}
	return names
}

func (w *world) planHandover(ctx context.Context, s survey, cluster, name string, kind driverType) (Handover, error) {
	h := Handover{Driver: name, Namespace: cmp.Or(s.requested[name], cluster), Requested: s.requested[name] != ""}
	sets := s.on(name)
	if len(sets) > 1 {
		return h, fmt.Errorf("DaemonSets %s/%s and %s/%s both serve %s; delete one first",
			sets[0].Namespace, sets[0].Name, sets[1].Namespace, sets[1].Name, name)
	}
	h.record = record{Cluster: cluster, Namespace: h.Namespace}
	if len(sets) == 0 {
		return h, nil
	}
	set := sets[0]
	if len(set.Spec.Selector.MatchLabels) == 0 {
		return h, fmt.Errorf("DaemonSet %s/%s selects its pods by no plain label, so corvid cannot find them again",
			set.Namespace, set.Name)
	}
	if taken, found := sliceutil.Find(s.sets, func(other *appsv1.DaemonSet) bool {
		return other.Namespace == set.Namespace && other.Name == kind.plugin() && other != set
	}); found {
		return h, fmt.Errorf("%s needs the name of DaemonSet %s/%s, which serves %s", name, taken.Namespace, taken.Name, socketOf(taken))
	}
	old := &predecessor{DaemonSet: set.Name, UID: set.UID, Selector: set.Spec.Selector.MatchLabels}
	e := estate{kind: kind, set: set, object: w.drivers[name], volumes: w.volumes[name], holders: len(s.holders(kind, set.Namespace)) > 0}
	if err := w.findCompanions(ctx, name, old, &e); err != nil {
		return h, err
	}
	h.record = record{Cluster: cluster, Namespace: set.Namespace, Legacy: e.inherit(), Predecessor: old}
	h.Namespace, h.DaemonSet, h.Settings = set.Namespace, set.Name, h.record.Legacy.Settings
	if source := configurationOf(set.Spec.Template.Spec); source != clustersConfig {
		h.ConfigMap = source
	}
	return h, nil
}

// findCompanions notes the workloads beside a driver's DaemonSet.
func (w *world) findCompanions(ctx context.Context, name string, old *predecessor, e *estate) error {
	deployments, err := w.Kube.Driver.Deployments.ListLive(ctx, e.set.Namespace, nil)
	if err != nil {
		return err
	}
	for _, deployment := range deployments {
		plugin := withFlag(deployment.Spec.Template.Spec, "controllerserver")
		if plugin.Name != "" && cmp.Or(flagOf(plugin, "drivername"), kube.CephDriverName("", flagOf(plugin, "type"))) == name {
			old.Controllers, e.controller = append(old.Controllers, deployment.Name), deployment
		}
	}
	_, found, err := w.Kube.Driver.DaemonSets.Live(ctx, e.set.Namespace, e.set.Name+"-csi-addons")
	if found {
		old.Helpers = []string{e.set.Name + "-csi-addons"}
	}
	return err
}

func configurationOf(pod corev1.PodSpec) string {
	at, _ := sliceutil.Find(withFlag(pod, "nodeserver").VolumeMounts, func(m corev1.VolumeMount) bool {
		return path.Clean(m.MountPath) == configPath
	})
	volume, _ := sliceutil.Find(pod.Volumes, func(v corev1.Volume) bool { return v.Name == at.Name })
	return configMapOf(volume)
}

// Withdraw deletes ceph-csi-operator's Driver and keeps all that it owns, and reports whether it has gone. That operator must be stopped.
func (h Handover) Withdraw(ctx context.Context, client *kube.Client) (gone bool, err error) {
	for _, version := range []string{"v1", "v1alpha1"} {
		drivers := client.Dynamic.Resource(schema.GroupVersionResource{Group: "csi.ceph.io", Version: version, Resource: "drivers"})
		err = drivers.Namespace(h.Namespace).Delete(ctx, h.Driver,
			metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationOrphan)})
		if !apierrors.IsNotFound(err) {
			return false, err
		}
	}
	return true, nil
}

// Commit writes the record, on which corvid's operator acts.
func (h Handover) Commit(ctx context.Context, client *kube.Client) error {
	object, found, err := client.CSIDrivers.Live(ctx, "", h.Driver)
	if found {
		_, err = client.CSIDrivers.PatchAnyVersion(ctx, object, func(next *storagev1.CSIDriver) {
			h.record.stamp(next)
			delete(next.Annotations, annotationOperator)
		})
	} else if err == nil {
		object = &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: h.Driver}}
		h.record.stamp(object)
		_, err = client.CSIDrivers.Create(ctx, object)
	}
	return err
}

// TakenOver reports whether a cluster's condition, which may be nil, has the driver settled under corvid, or gone since nothing needs it.
func TakenOver(ctx context.Context, client *kube.Client, driver string, condition *cephv1.Condition) (bool, error) {
	if condition == nil || condition.Status != corev1.ConditionTrue {
		return false, nil
	}
	object, found, err := client.CSIDrivers.Live(ctx, "", driver)
	if !found {
		return err == nil, err
	}
	r, err := recordOf(object)
	return r != nil && r.Predecessor == nil && strings.Contains(condition.Message, runsIn(driver, r.Namespace)), err
}
