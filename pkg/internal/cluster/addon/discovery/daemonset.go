package discovery

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// account comes with the operator's manifests, and may write ConfigMaps in its namespace.
const account = "corvid-discover"

func daemonSet(operator pass.Operator, s settings.Settings) *appsv1.DaemonSet {
	selector := map[string]string{kube.LabelApp: devicelist.App}
	return &appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: operator.Namespace, Name: devicelist.App, Labels: kube.Merged(selector)},
		Spec: appsv1.DaemonSetSpec{
			Selector:             &metav1.LabelSelector{MatchLabels: selector},
			RevisionHistoryLimit: s.RevisionHistoryLimit,
			// The pods serve nothing, and one dead node must not hold up the others.
			UpdateStrategy: appsv1.DaemonSetUpdateStrategy{
				Type:          appsv1.RollingUpdateDaemonSetStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDaemonSet{MaxUnavailable: new(intstr.FromString("100%"))},
			},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: kube.Merged(s.Discovery.PodLabels, selector)},
				Spec:       podSpec(operator, s),
			},
		},
	}
}

func podSpec(operator pass.Operator, s settings.Settings) corev1.PodSpec {
	args := []string{"discover", "--node=$(NODE_NAME)", "--namespace=" + operator.Namespace, "--interval=" + s.Discovery.Interval.String()}
	for _, pattern := range s.Discovery.UdevBlacklist {
		args = append(args, "--ignore="+daemon.Literal(pattern))
	}
	spec := corev1.PodSpec{
		ServiceAccountName: account,
		EnableServiceLinks: new(false),
		SecurityContext:    daemon.DefaultSeccomp(),
		ImagePullSecrets:   operator.PullSecrets,
		PriorityClassName:  s.Discovery.PriorityClass,
		Tolerations:        s.Discovery.Tolerations,
		HostNetwork:        s.EnforceHostNetwork,
		Containers: []corev1.Container{{
			Name: devicelist.App, Image: operator.Image, ImagePullPolicy: operator.PullPolicy,
			Command: []string{daemon.CommandInImage, "agent"}, Args: args,
			Env:             []corev1.EnvVar{daemon.FieldEnv("NODE_NAME", "spec.nodeName")},
			Resources:       s.Discovery.Resources,
			SecurityContext: &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))},
			VolumeMounts: []corev1.VolumeMount{
				{Name: "dev", MountPath: "/dev"},
				{Name: "udev", MountPath: "/run/udev", ReadOnly: true},
			},
		}},
		Volumes: []corev1.Volume{
			{Name: "dev", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/dev"}}},
			{Name: "udev", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/run/udev"}}},
		},
	}
	if s.Discovery.NodeAffinity != nil {
		spec.Affinity = &corev1.Affinity{NodeAffinity: s.Discovery.NodeAffinity}
	}
	return spec
}
