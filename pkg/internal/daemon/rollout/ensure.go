// Package rollout is the one gate through which a changed pod template reaches a running daemon.
package rollout

import (
	"cmp"
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// AnnotationRestart on a daemon's Deployment asks for a restart whenever its value changes.
	AnnotationRestart = "corvid/restart"
	// annotationInputs on a Deployment is the hash of the inputs that its pod template has.
	annotationInputs = "corvid/inputs"
	// annotationBatch on a pod template tells the pods of one restart from earlier ones.
	annotationBatch = "corvid/batch"
)

// Ensure creates the daemon's Deployment if it is missing, and takes over one
// that Rook made. It never changes a pod template, so it restarts nothing. It
// scales a stopped daemon up again, unless its Deployment is paused.
func Ensure(ctx context.Context, c *pass.Cluster, d daemon.Daemon) (*appsv1.Deployment, error) {
	have, found, err := c.Kube.Deployments.Get(ctx, c.Namespace, d.Name)
	if err != nil {
		return nil, err
	}
	if !found {
		want := d.Deployment(c)
		kube.MergeMetadata(want, want.DeepCopy())
		metav1.SetMetaDataAnnotation(&want.ObjectMeta, annotationInputs, inputsHash(d))
		if have, err = c.Kube.Deployments.Ensure(ctx, want); err != nil {
			return nil, err
		}
	}
	return Keep(ctx, c, d, have)
}

// Keep is Ensure for a caller that has listed the Deployments. It copies nothing when all is well.
func Keep(ctx context.Context, c *pass.Cluster, d daemon.Daemon, have *appsv1.Deployment) (*appsv1.Deployment, error) {
	replicas := *cmp.Or(d.Replicas, new(int32(1)))
	stamped := Adopted(have) && !knowsOnlyImage(d, have)
	scaled := have.Spec.Replicas == nil || *have.Spec.Replicas == replicas
	if kube.Paused(have) || stamped && scaled && !slices.ContainsFunc(have.OwnerReferences, forbiddenOwner(d)) {
		return have, nil
	}
	return c.Kube.Deployments.Patch(ctx, have, func(next *appsv1.Deployment) {
		next.Spec.Replicas = &replicas
		next.OwnerReferences = slices.DeleteFunc(next.OwnerReferences, forbiddenOwner(d))
		if !stamped {
			// Rook built this pod from the same spec, unless it stopped in mid-upgrade.
			d.Inputs.Image = cephImage(have)
			metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationInputs, inputsHash(d))
		}
	})
}

func forbiddenOwner(d daemon.Daemon) func(metav1.OwnerReference) bool {
	return func(ref metav1.OwnerReference) bool {
		return len(d.Owners) == 0 && kube.IsRookOwner(ref)
	}
}

func inputsHash(d daemon.Daemon) string {
	if d.ImageOnly {
		return daemon.Inputs{Image: d.Inputs.Image}.Hash()
	}
	return d.Inputs.Hash()
}

// knowsOnlyImage holds for a pod of Rook's that an earlier corvid could not build, and this one can. It is taken over anew.
func knowsOnlyImage(d daemon.Daemon, have *appsv1.Deployment) bool {
	return !d.ImageOnly && BuiltByRook(have) && have.Annotations[annotationInputs] == daemon.Inputs{Image: cephImage(have)}.Hash()
}

// Current reports whether the Deployment needs no restart to be as the daemon is wanted.
func Current(d daemon.Daemon, have *appsv1.Deployment) bool {
	if asked := have.Annotations[AnnotationRestart]; asked != "" && asked != have.Spec.Template.Annotations[AnnotationRestart] {
		return false
	}
	if hash, stamped := have.Annotations[annotationInputs]; stamped && !knowsOnlyImage(d, have) {
		return hash == inputsHash(d)
	}
	return cephImage(have) == d.Inputs.Image
}

// The daemon is the first container in Rook's pods and in ours.
func cephImage(deployment *appsv1.Deployment) string {
	return deployment.Spec.Template.Spec.Containers[0].Image
}

// nextDeployment returns a copy of have with the wanted pod template. Writing it restarts the daemon.
func nextDeployment(c *pass.Cluster, d daemon.Daemon, have *appsv1.Deployment, batch string) *appsv1.Deployment {
	next := have.DeepCopy()
	delete(next.Annotations, annotationStopped)
	delete(next.Annotations, annotationRolledBack)
	if d.ImageOnly {
		swapImage(&next.Spec.Template.Spec, cephImage(have), d.Inputs.Image)
		maps.Copy(next.Labels, daemon.VersionLabels(c))
	} else {
		want := d.Deployment(c)
		kube.MergeMetadata(next, want)
		next.Spec.Template, next.Spec.Strategy = want.Spec.Template, want.Spec.Strategy
		if want.Spec.RevisionHistoryLimit != nil {
			next.Spec.RevisionHistoryLimit = want.Spec.RevisionHistoryLimit
		}
		// A selector cannot change, and an older Rook's may hold labels that ours lacks.
		maps.Copy(next.Spec.Template.Labels, next.Spec.Selector.MatchLabels)
	}
	metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationInputs, inputsHash(d))
	metav1.SetMetaDataAnnotation(&next.Spec.Template.ObjectMeta, annotationBatch, batch)
	if asked := have.Annotations[AnnotationRestart]; asked != "" {
		next.Spec.Template.Annotations[AnnotationRestart] = asked
	}
	return next
}

func swapImage(pod *corev1.PodSpec, from, to string) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			if containers[i].Image != from {
				continue
			}
			containers[i].Image = to
			for j, env := range containers[i].Env {
				if env.Value == from {
					containers[i].Env[j].Value = to
				}
			}
		}
	}
}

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
