package csidriver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// adoptionRecord describes a driver of Rook 1.17 or older, whose objects have our names.
func (d *driver) adoptionRecord(ctx context.Context, s survey, set *appsv1.DaemonSet) (*record, error) {
	controller, _, err := d.Kube.Driver.Deployments.Live(ctx, set.Namespace, d.kind.controller())
	e := estate{
		kind: d.kind, set: set, controller: controller, object: d.object(), volumes: d.volumes[d.name],
		holders: len(s.holders(d.kind, set.Namespace)) > 0,
	}
	return &record{Cluster: d.running[0], Namespace: set.Namespace, Legacy: e.inherit(), AsFound: true, InPlace: true}, err
}

// keepAsFound frees Rook's objects from their owners, and restarts nothing. It ends AsFound once a workload is missing,
// or the settings ask for something else than runs.
func (d *driver) keepAsFound(ctx context.Context) error {
	objects, namespace := d.Kube.Driver, d.record.Namespace
	set, err := d.daemonSet(ctx)
	if err == nil && set == nil {
		err = d.release(ctx)
	}
	if err != nil {
		return err
	}
	set, setErr := d.daemonSet(ctx)
	controller, hasController, err := objects.Deployments.Get(ctx, namespace, d.kind.controller())
	if err := errors.Join(setErr, err); err != nil {
		return err
	}
	asked, running := d.askedAndRunning(d.settings.CSI.Given)
	// These change no running pod.
	asked.Enabled, asked.NodeInputs, asked.Replicas = running.Enabled, running.NodeInputs, running.Replicas
	asked.OnDelete, asked.MaxUnavailable, asked.FSGroupPolicy = running.OnDelete, running.MaxUnavailable, running.FSGroupPolicy
	d.record.AsFound = set != nil && hasController && kube.Hash(asked) == kube.Hash(running) && !d.settings.CSI.Fencing
	if d.record.AsFound && !kube.Paused(controller) {
		_, err = objects.Deployments.Patch(ctx, controller, func(next *appsv1.Deployment) {
			next.Spec.Replicas = replicas(d.config.Replicas, len(d.nodes))
		})
	}
	return err
}

// askedAndRunning ignores the image of a sidecar that does not run. Admins with a registry of their own set every image.
func (d *driver) askedAndRunning(given map[string]string) (asked, running settings.CSIDriver) {
	inherited, given := d.record.Legacy.Settings, maps.Clone(given)
	maps.DeleteFunc(given, func(key, _ string) bool { return strings.HasSuffix(key, "_IMAGE") && inherited[key] == "" })
	return settings.CSI{Given: given}.Driver(d.kind.name, inherited), settings.CSI{}.Driver(d.kind.name, inherited)
}

// keepsRooksPlugins reports whether the node plugins that Rook started have all that the settings ask of a node plugin.
func (d *driver) keepsRooksPlugins() bool {
	if !d.record.InPlace || d.settings.CSI.Fencing && d.kind.native {
		return false
	}
	asked, running := d.askedAndRunning(d.config.NodeInputs)
	asked.NodeInputs = running.NodeInputs
	return kube.Hash(asked) == kube.Hash(running)
}

// release labels the DaemonSet last, which marks the work as done.
func (d *driver) release(ctx context.Context) error {
	objects, namespace := d.Kube.Driver, d.record.Namespace
	s, err := d.lookAfresh(ctx)
	if err != nil {
		return err
	}
	errs := []error{
		take(ctx, objects.Services, namespace, d.kind.metrics(), d.kind),
		take(ctx, objects.Deployments, namespace, d.kind.controller(), d.kind),
	}
	// Deleting a holder hangs its node's mounts, so it gets neither an owner nor our label.
	for _, holder := range s.holders(d.kind, namespace) {
		_, err := objects.DaemonSets.Patch(ctx, holder, func(next *appsv1.DaemonSet) { disown(next) })
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, set := range s.on(d.name) {
		if set.Namespace == namespace && set.Name == d.kind.plugin() {
			_, err = objects.DaemonSets.Patch(ctx, set, func(next *appsv1.DaemonSet) {
				mark(next, d.kind)
				d.record.stamp(next)
				next.Spec.UpdateStrategy = appsv1.DaemonSetUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType}
			})
		}
	}
	return err
}

func take[T kube.Object](ctx context.Context, resource *kube.Resource[T], namespace, name string, kind driverType) error {
	obj, found, err := resource.Live(ctx, namespace, name)
	if found {
		_, err = resource.Patch(ctx, obj, func(next T) { mark(next, kind) })
	}
	return err
}

func mark(obj metav1.Object, kind driverType) {
	disown(obj)
	obj.SetLabels(kube.Merged(obj.GetLabels(), map[string]string{kube.LabelDriver: kind.name}))
}

// disown keeps an object from going with Rook's operator, or with a CephCluster.
func disown(obj metav1.Object) {
	obj.SetOwnerReferences(slices.DeleteFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		return kube.IsRookOwner(ref) || ref.Kind == "Deployment"
	}))
}
