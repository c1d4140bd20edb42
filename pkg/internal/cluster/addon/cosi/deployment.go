package cosi

import (
	"cmp"
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// DriverName is the driverName of a BucketClass and a BucketAccessClass.
	DriverName = prefix + ".ceph.objectstorage.k8s.io"
	prefix     = "rook-ceph"

	driverImage  = "quay.io/ceph/cosi:v0.1.4"
	sidecarImage = "gcr.io/k8s-staging-sig-storage/objectstorage-sidecar:v0.2.2"

	// annotationInputs on the Deployment is the hash of the spec from which its pod template was made.
	annotationInputs = "corvid/inputs"
)

// IsDriver reports whether a Deployment, a pod or an account is a COSI driver's.
func IsDriver(obj metav1.Object) bool { return obj.GetLabels()[daemon.LabelPartOf] == kinds.COSIApp }

// deployment also finds one of that name which has none of Rook's labels.
func (a *Addon) deployment(ctx context.Context, driver *cephv1.CephCOSIDriver) (*appsv1.Deployment, bool, error) {
	if have, found, err := a.Kube.Deployments.Get(ctx, driver.Namespace, driver.Name); found || err != nil {
		return have, found, err
	}
	return a.Kube.Deployments.Live(ctx, driver.Namespace, driver.Name)
}

func (a *Addon) stop(ctx context.Context, driver *cephv1.CephCOSIDriver) error {
	have, found, err := a.Kube.Deployments.Get(ctx, driver.Namespace, driver.Name)
	if !found || !IsDriver(have) || kube.Paused(have) {
		return err
	}
	return a.Kube.Deployments.Delete(ctx, have)
}

// keep makes the Deployment if have is nil. Its pod template changes only with the spec, so neither a takeover nor a new
// corvid restarts the driver.
func (a *Addon) keep(ctx context.Context, want, have *appsv1.Deployment) (*appsv1.Deployment, error) {
	switch {
	case have == nil:
		return a.Kube.Deployments.Create(ctx, want)
	case kube.Paused(have):
		return have, nil
	}
	next := have.DeepCopy()
	if inputs, known := have.Annotations[annotationInputs]; known && inputs != want.Annotations[annotationInputs] {
		next.Spec.Template = want.Spec.Template
		maps.Copy(next.Spec.Template.Labels, have.Spec.Selector.MatchLabels)
	} else if have.Status.ReadyReplicas == 0 && len(want.Spec.Template.Spec.ImagePullSecrets) > 0 {
		// A pull secret that was added for a pod that cannot start has to reach it.
		next.Spec.Template.Spec.ImagePullSecrets = want.Spec.Template.Spec.ImagePullSecrets
	}
	metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationInputs, want.Annotations[annotationInputs])
	next.Spec.Replicas = want.Spec.Replicas
	next.OwnerReferences = append(slices.DeleteFunc(next.OwnerReferences, kube.IsRookOwner), want.OwnerReferences...)
	if kube.Hash(next) == kube.Hash(have) {
		return have, nil
	}
	return a.Kube.Deployments.Update(ctx, next)
}

func newDeployment(driver *cephv1.CephCOSIDriver, pullSecrets []corev1.LocalObjectReference) *appsv1.Deployment {
	spec := driver.Spec.DeepCopy()
	spec.DeploymentStrategy = ""
	labels := map[string]string{
		kube.LabelApp: driver.Name, kube.LabelCluster: driver.Namespace,
		"app.kubernetes.io/name": kinds.COSIApp, "app.kubernetes.io/component": kinds.COSIApp, daemon.LabelPartOf: kinds.COSIApp,
	}
	main := container(kinds.COSIApp, cmp.Or(spec.Image, driverImage), "--driver-prefix="+prefix)
	main.Resources = spec.Resources
	placement := spec.Placement
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: driver.Namespace, Name: driver.Name, Labels: labels, OwnerReferences: kube.OwnedBy(kinds.COSIDrivers.Kind, driver),
			Annotations: map[string]string{annotationInputs: kube.Hash(spec)},
		},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: kube.Merged(labels)},
			Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: kube.Merged(labels)}, Spec: corev1.PodSpec{
				ServiceAccountName: accountName, EnableServiceLinks: new(false), ImagePullSecrets: pullSecrets,
				Containers: []corev1.Container{
					main, container("objectstorage-provisioner-sidecar", cmp.Or(spec.ObjectProvisionerImage, sidecarImage)),
				},
				Volumes: []corev1.Volume{{Name: "socket", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
				Affinity: &corev1.Affinity{
					NodeAffinity: placement.NodeAffinity, PodAffinity: placement.PodAffinity, PodAntiAffinity: placement.PodAntiAffinity,
				},
				Tolerations: placement.Tolerations, TopologySpreadConstraints: placement.TopologySpreadConstraints,
			}},
		},
	}
}

func container(name, image string, args ...string) corev1.Container {
	return corev1.Container{
		Name: name, Image: image, Args: args,
		Env:          []corev1.EnvVar{daemon.FieldEnv("POD_NAMESPACE", "metadata.namespace")},
		VolumeMounts: []corev1.VolumeMount{{Name: "socket", MountPath: "/var/lib/cosi"}},
		// Both have one user, since they share a socket.
		SecurityContext: &corev1.SecurityContext{
			RunAsUser: new(int64(65532)), RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
			Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
}
