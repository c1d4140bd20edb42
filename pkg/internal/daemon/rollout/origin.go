package rollout

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// BuiltByRook reports whether a daemon's pod lacks corvid's agent.
func BuiltByRook(deployment *appsv1.Deployment) bool { return agentImage(deployment) == "" }

// agentImage is the image of the corvid that built a daemon's pod, or "".
func agentImage(deployment *appsv1.Deployment) string {
	isAgent := func(c corev1.Container) bool { return c.Name == daemon.AgentContainer }
	agent, _ := sliceutil.Find(deployment.Spec.Template.Spec.InitContainers, isAgent)
	return agent.Image
}

// Adopted reports whether the gate knows a Deployment's inputs, and so will notice a change of them.
func Adopted(deployment *appsv1.Deployment) bool {
	_, stamped := deployment.Annotations[annotationInputs]
	return stamped
}
