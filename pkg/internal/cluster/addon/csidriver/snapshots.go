package csidriver

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// snapshotsLifetime is how long new snapshot CRDs, classes and controllers may go unnoticed.
	snapshotsLifetime  = time.Minute
	snapshotController = "snapshot-controller"
)

var (
	snapshotAPI      = schema.GroupVersion{Group: "snapshot.storage.k8s.io", Version: "v1"}
	snapshotClasses  = foreign.Kind{Resource: snapshotAPI.WithResource("volumesnapshotclasses"), Name: "VolumeSnapshotClass"}
	snapshotContents = foreign.Kind{Resource: snapshotAPI.WithResource("volumesnapshotcontents"), Name: "VolumeSnapshotContent"}
)

// snapshotSupport is what Kubernetes has of snapshots, which are no part of it.
type snapshotSupport struct {
	served bool
	// groupAPIs are the served versions of VolumeGroupSnapshots, of those that our sidecars could use.
	groupAPIs []string
	// classes are by driver.
	classes    map[string][]string
	controlled bool
}

func (d *driver) snapshotSupport(ctx context.Context) (snapshotSupport, error) {
	var versions []string
	for _, t := range driverTypes {
		if r := d.records[kube.CephDriverName(prefixOf(d.name), t.name)]; r != nil {
			versions = append(versions, groupSnapshotAPI(d.settings.CSI.Driver(t.name, r.Legacy.Settings).Images.Snapshotter))
		}
	}
	versions = slices.Compact(slices.DeleteFunc(versions, func(version string) bool { return version == "" }))
	return d.snapshots.get(d.world, fmt.Sprint(versions), snapshotsLifetime, func() (snapshotSupport, error) {
		return readSnapshotSupport(ctx, d.Kube, versions)
	})
}

func readSnapshotSupport(ctx context.Context, client *kube.Client, groupVersions []string) (snapshotSupport, error) {
	classes, err := snapshotClasses.List(ctx, client.Dynamic, "")
	if err != nil {
		return snapshotSupport{}, foreign.IgnoreNoCRD(err)
	}
	s := snapshotSupport{served: true, classes: map[string][]string{}}
	for _, class := range classes {
		if driver, _, _ := unstructured.NestedString(class.Object, "driver"); kube.IsCephDriver(driver) {
			s.classes[driver] = append(s.classes[driver], class.GetName())
		}
	}
	for _, version := range groupVersions {
		kind := foreign.Kind{Name: "VolumeGroupSnapshotClass", Resource: schema.GroupVersionResource{
			Group: "groupsnapshot.storage.k8s.io", Version: version, Resource: "volumegroupsnapshotclasses",
		}}
		if _, err := kind.List(ctx, client.Dynamic, ""); err == nil {
			s.groupAPIs = append(s.groupAPIs, version)
		} else if !errors.Is(err, foreign.ErrNoCRD) {
			return s, err
		}
	}
	if len(s.classes) > 0 {
		s.controlled, err = snapshotControllerRuns(ctx, client)
	}
	return s, err
}

// snapshotControllerRuns looks for its lease, which shows one that a cloud runs out of sight, and then for its pod.
func snapshotControllerRuns(ctx context.Context, client *kube.Client) (bool, error) {
	leases, err := client.Core.CoordinationV1().Leases("").List(ctx,
		metav1.ListOptions{FieldSelector: "metadata.name=" + snapshotController + "-leader"})
	if err != nil {
		return false, fmt.Errorf("look for the snapshot controller: %w", err)
	}
	if slices.ContainsFunc(leases.Items, func(lease coordinationv1.Lease) bool {
		seconds, renewed := lease.Spec.LeaseDurationSeconds, lease.Spec.RenewTime
		return seconds != nil && renewed != nil && time.Since(renewed.Time) < time.Duration(*seconds)*time.Second+snapshotsLifetime
	}) {
		return true, nil
	}
	for _, label := range []string{"app.kubernetes.io/name", kube.LabelApp} {
		pods, err := client.Core.CoreV1().Pods("").List(ctx, metav1.ListOptions{LabelSelector: label + "=" + snapshotController})
		if err != nil {
			return false, fmt.Errorf("look for the snapshot controller: %w", err)
		}
		if slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return kube.PodServes(&pod) }) {
			return true, nil
		}
	}
	return false, nil
}

func (d *driver) checkSnapshotClasses(s snapshotSupport) (report pass.Report) {
	switch classes := pass.Some(s.classes[d.name]); {
	case classes == "":
	case !d.config.Snapshotter:
		return report.Warn(ReasonNoSnapshotController, "No snapshot of VolumeSnapshotClass %s will be taken, since the snapshotter of %s "+
			"is off; set %s=true", classes, d.name, d.kind.key("CSI_ENABLE_<TYPE>_SNAPSHOTTER"))
	case !s.controlled:
		return report.Warn(ReasonNoSnapshotController, "No snapshot of VolumeSnapshotClass %s will be taken, since no snapshot controller "+
			"runs; install that of github.com/kubernetes-csi/external-snapshotter", classes)
	}
	return report
}

// hasSnapshots reports whether a snapshot is left, which only the driver can restore or delete.
func (d *driver) hasSnapshots(ctx context.Context) (bool, error) {
	has, err := d.memory.hasSnapshots.get(d.world, "", snapshotsLifetime, func() (bool, error) {
		contents, err := snapshotContents.List(ctx, d.Kube.Dynamic, "")
		return slices.ContainsFunc(contents, func(content unstructured.Unstructured) bool {
			driver, _, _ := unstructured.NestedString(content.Object, "spec", "driver")
			return driver == d.name
		}), foreign.IgnoreNoCRD(err)
	})
	if !has {
		d.memory.hasSnapshots.forget()
	}
	return has, err
}

var snapshotterTag = regexp.MustCompile(`:v(\d+)\.(\d+)[^/]*$`)

// groupSnapshotAPI is the version of VolumeGroupSnapshots that a snapshotter reads, or "" if it has no gate for them or its tag does
// not say. One whose gate is on takes no snapshot at all while that version is not served.
func groupSnapshotAPI(image string) string {
	tag := snapshotterTag.FindStringSubmatch(image)
	if tag == nil || tag[1] != "8" {
		return ""
	}
	switch minor, _ := strconv.Atoi(tag[2]); {
	case minor < 2:
		return ""
	case minor < 4:
		return "v1beta1"
	case minor < 6:
		return "v1beta2"
	}
	return "v1"
}
