package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	ToolsApp = "corvid-tools"
	// ToolsImageVariable names an image to run Ceph's tools from, instead of the cluster's.
	ToolsImageVariable = "CORVID_TOOLS_IMAGE"
	// toolsLifetime ends a pod whose command was killed before it could delete it.
	toolsLifetime     = 24 * time.Hour
	ToolsStartTimeout = 5 * time.Minute
	toolsKeyDir       = "/etc/corvid"
)

// StartTools runs a pod in which Ceph's tools reach the cluster as its admin. The caller removes it.
// The key goes from its Secret to the pod, and never through this process.
func (s *Session) StartTools(ctx context.Context) (*corev1.Pod, error) {
	image := cmp.Or(os.Getenv(ToolsImageVariable), s.Cluster.Status.Version.Image, s.Cluster.Spec.CephVersion.Image)
	if image == "" {
		return nil, fmt.Errorf("the CephCluster names no image to run Ceph's tools from; set %s to one", ToolsImageVariable)
	}
	monHost, err := s.monHost(ctx)
	if err != nil {
		return nil, err
	}
	pod := s.toolsPod(image, monHost)
	// Ceph's pods pull with the operator's secrets. Without them the image may still be public, or on the node.
	if operator, err := s.FindOperator(ctx); err == nil {
		pod.Spec.ImagePullSecrets = operator.Spec.Template.Spec.ImagePullSecrets
	}
	return s.StartPod(ctx, pod, ToolsStartTimeout)
}

func (s *Session) monHost(ctx context.Context) (string, error) {
	endpoints, err := identity.LoadEndpoints(ctx, s.Kube, s.Namespace)
	if err != nil {
		return "", fmt.Errorf("find the mons: %w; corvid status gives the next step", err)
	}
	if len(endpoints.Mons) == 0 {
		return "", errors.New("the cluster has no mons yet; see corvid status")
	}
	return ceph.MonHost(endpoints.Addresses())
}

// The pod lacks the label rook_cluster, so that the operator pays it no heed.
func (s *Session) toolsPod(image, monHost string) *corev1.Pod {
	spec, container := &s.Cluster.Spec, toolsContainer(image, monHost)
	container.Resources = daemon.ToolResources(spec, spec.Resources["mon"])
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: s.Namespace, Name: ToolsApp + "-" + rand.String(5),
			Labels: map[string]string{kube.LabelApp: ToolsApp}, OwnerReferences: kube.OwnedBy("CephCluster", s.Cluster),
			Annotations: map[string]string{kinds.AnnotationMainContainer: container.Name},
		},
		Spec: corev1.PodSpec{
			Containers:                    []corev1.Container{container},
			RestartPolicy:                 corev1.RestartPolicyNever,
			TerminationGracePeriodSeconds: new(int64(0)),
			ServiceAccountName:            daemon.DefaultAccount,
			AutomountServiceAccountToken:  new(false),
			EnableServiceLinks:            new(false),
			HostNetwork:                   spec.Network.IsHost(),
			DNSPolicy:                     corev1.DNSClusterFirstWithHostNet,
			Tolerations:                   daemon.MergePlacement(spec.Placement["all"], spec.Placement["mon"]).Tolerations,
			Affinity:                      &corev1.Affinity{NodeAffinity: spec.Placement["all"].NodeAffinity},
			Volumes: []corev1.Volume{{Name: "key", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{
				SecretName: identity.SecretName, Items: []corev1.KeyToPath{{Key: "ceph-secret", Path: "key"}},
			}}}},
		},
	}
	if networks := daemon.Networks(&pass.Cluster{Namespace: s.Namespace, Spec: spec}, false); networks != "" {
		pod.Annotations[daemon.AnnotationNetworks] = networks
	}
	return pod
}

func toolsContainer(image, monHost string) corev1.Container {
	return corev1.Container{
		Name: "tools", Image: image, ImagePullPolicy: corev1.PullIfNotPresent, WorkingDir: "/tmp",
		Command: []string{"sleep", strconv.Itoa(int(toolsLifetime.Seconds()))},
		Env: []corev1.EnvVar{
			{Name: "HOME", Value: "/tmp"},
			{Name: "CEPH_CONF", Value: "/dev/null"},
			{Name: "CEPH_USER", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
				LocalObjectReference: corev1.LocalObjectReference{Name: identity.SecretName}, Key: "ceph-username",
			}}},
			{
				Name: "CEPH_ARGS",
				Value: "--name=$(CEPH_USER) --keyring=/dev/null --keyfile=" + toolsKeyDir + "/key " +
					"--client-mount-timeout=30 --mon-host=" + monHost,
			},
		},
		VolumeMounts: []corev1.VolumeMount{{Name: "key", MountPath: toolsKeyDir, ReadOnly: true}},
		SecurityContext: &corev1.SecurityContext{
			RunAsUser: new(int64(65532)), RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false),
			Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
}
