package rollout

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// BuiltByRook reports whether a daemon's pod lacks corvid's agent.
func BuiltByRook(deployment *appsv1.Deployment) bool {
	return !slices.ContainsFunc(deployment.Spec.Template.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == daemon.AgentContainer })
}

// OnlyRookBuilds reports whether a Deployment is that of an LVM or encrypted OSD, whose pod corvid cannot build.
func OnlyRookBuilds(deployment *appsv1.Deployment) bool {
	if deployment.Labels[kube.LabelApp] != daemon.OSD.App() || !BuiltByRook(deployment) {
		return false
	}
	env := map[string]string{}
	for _, container := range deployment.Spec.Template.Spec.Containers {
		for _, v := range container.Env {
			env[v.Name] = v.Value
		}
	}
	return env["ROOK_CV_MODE"] != "raw" || deployment.Labels["encrypted"] == "true" ||
		env["ROOK_ENCRYPTED_DEVICE"] == "true" || strings.Contains(env["ROOK_BLOCK_PATH"], "-dmcrypt")
}

// Adopted reports whether the gate knows a Deployment's inputs, and so will notice a change of them.
func Adopted(deployment *appsv1.Deployment) bool {
	_, stamped := deployment.Annotations[annotationInputs]
	return stamped
}
