package csidriver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// annotationOperator lets ceph-csi-operator use a CSIDriver. Without it, that refuses to run a driver of the name.
const annotationOperator = "csi.ceph.io/ownerref"

// claim writes the record of a driver that is needed, unless somebody else runs it.
func (d *driver) claim(ctx context.Context) (pass.Report, error) {
	switch {
	case d.damaged[d.name] != nil:
		return pass.Blocked(ReasonConflict, "The CSI driver is left as it is: %v; restore the CSIDriver, or remove the annotation",
			d.damaged[d.name]), nil
	case !d.enabled() || d.object() == nil && !d.named(d.name) && d.othersRunASibling():
		return pass.Report{}, nil
	case len(d.prefix) > settings.MaxDriverPrefix:
		return pass.Blocked(ReasonSettingHeld, "%s is too long for a CSI driver's name; "+
			"set CSI_DRIVER_NAME_PREFIX to at most %d characters", d.name, settings.MaxDriverPrefix), nil
	}
	for name, r := range d.records {
		if kind, _ := typeOf(name); kind.name == d.kind.name && r.Namespace == d.home() && d.object() == nil {
			return pass.Waiting(ReasonStarting, "CSI driver %s waits for %s to go, whose objects have its names", d.name, name), nil
		}
	}
	s, err := d.look(ctx)
	if move := d.field(s).decide().move; err == nil && move != leave && move != wait {
		s, err = d.lookAfresh(ctx)
	}
	if err != nil {
		return pass.Report{}, err
	}
	r := &record{Cluster: d.running[0], Namespace: d.home()}
	switch v := d.field(s).decide(); v.move {
	case leave:
		if d.elsewhere[d.name] = true; d.object() != nil {
			d.retry = pass.Sooner(d.retry, announcement-time.Since(d.object().CreationTimestamp.Time))
		}
		return pass.Done("%s is run by %s, and corvid feeds it", d.name, v.why), nil
	case wait:
		return d.nameTaken(v.set), nil
	case adopt:
		r, err = d.adoptionRecord(ctx, s, v.set)
	case reclaim:
		if r, err = recordOf(v.set); err == nil {
			r.Cluster, r.Namespace = d.running[0], v.set.Namespace
		}
	}
	if err != nil {
		return pass.Report{}, err
	}
	logrus.WithField("namespace", r.Namespace).Infof("Running the CSI driver %s", d.name)
	d.setRecord(r)
	return pass.Report{}, d.saveRecord(ctx)
}

func (d *driver) field(s survey) field {
	return field{
		survey: s, name: d.name, kind: d.kind, object: d.object(), registered: len(d.registered[d.name]),
		clusters: d.clusters, home: d.home(), now: time.Now(),
	}
}

func (d *driver) nameTaken(set *appsv1.DaemonSet) pass.Report {
	return pass.Blocked(ReasonConflict, "CSI driver %s cannot run, because DaemonSet %s/%s has its name and serves another driver; "+
		"set CSI_DRIVER_NAME_PREFIX to that one's prefix, or CORVID_CSI_NAMESPACE to another namespace", d.name, set.Namespace, set.Name)
}

// othersRunASibling tells that an admin has chosen the types. A pool or filesystem alone then adds none.
func (d *driver) othersRunASibling() bool {
	return slices.ContainsFunc(driverTypes, func(t driverType) bool {
		name := kube.CephDriverName(d.prefix, t.name)
		return d.drivers[name] != nil && d.records[name] == nil
	})
}

// home is where a driver that corvid makes goes: where the setting says, else beside the others, else with the first cluster.
func (d *driver) home() string {
	var sibling string
	for _, t := range driverTypes {
		if r := d.records[kube.CephDriverName(d.prefix, t.name)]; r != nil && r != d.record {
			sibling = r.Namespace
		}
	}
	return cmp.Or(d.settings.CSINamespace, sibling, cmp.Or(d.running...))
}

// saveRecord makes the CSIDriver, or brings what may change in it up to date.
func (d *driver) saveRecord(ctx context.Context) (err error) {
	policy := new(storagev1.FSGroupPolicy(d.config.FSGroupPolicy))
	object := d.object()
	if object == nil {
		object = &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: d.name}, Spec: storagev1.CSIDriverSpec{
			AttachRequired: &d.config.AttachRequired, FSGroupPolicy: policy, PodInfoOnMount: new(false), SELinuxMount: new(true),
		}}
		d.record.stamp(object)
		object, err = d.Kube.CSIDrivers.Create(ctx, object)
	} else {
		object, err = d.Kube.CSIDrivers.Patch(ctx, object, func(next *storagev1.CSIDriver) {
			d.record.stamp(next)
			delete(next.Annotations, annotationOperator)
			if !kube.Paused(next) {
				next.Spec.FSGroupPolicy = policy
			}
		})
	}
	if err == nil {
		d.drivers[d.name] = object
	}
	return err
}

// attachRequired is what Kubernetes goes by, whatever the settings say.
func attachRequired(object *storagev1.CSIDriver) bool {
	return object == nil || object.Spec.AttachRequired == nil || *object.Spec.AttachRequired
}
