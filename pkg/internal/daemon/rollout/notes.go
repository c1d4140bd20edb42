package rollout

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
)

// What the gate must not forget about one daemon is noted on its Deployment, in the same write as the template
// of which it speaks. So no older copy of the gate's record can contradict it.
const (
	annotationStopped    = "corvid/stopped"
	annotationRolledBack = "corvid/rolled-back"
	noteVersion          = 1
)

// stopped notes a daemon that the gate has stopped and not yet seen return.
type stopped struct {
	Batch       string    `json:"batch"`
	Incarnation uint64    `json:"life,omitempty"`
	Since       time.Time `json:"since"`
	// Working is what it may go back to.
	Working *workingPod `json:"working,omitempty"`
}

type workingPod struct {
	Template    corev1.PodTemplateSpec `json:"template"`
	Inputs      string                 `json:"inputs"`
	CephVersion string                 `json:"cephVersion"`
}

// rolledBack notes a daemon that went back to its last working pod.
type rolledBack struct {
	// Attempt stands for all that the failed pod was made from.
	Attempt string `json:"attempt"`
	Cause   string `json:"cause"`
}

// readNote takes a damaged note for none.
func readNote[T any](deployment *appsv1.Deployment, key string) (*T, error) {
	text, noted := deployment.Annotations[key]
	if !noted {
		return nil, nil
	}
	value, err := envelope.Open[T](text, noteVersion)
	if errors.Is(err, envelope.ErrNewer) {
		return nil, fmt.Errorf("the annotation %s of Deployment %s: %w", key, deployment.Name, err)
	}
	return value, nil
}

func writeNote[T any](deployment *appsv1.Deployment, key string, value *T) error {
	text, err := envelope.Seal(value, noteVersion)
	if err != nil {
		return fmt.Errorf("encode the annotation %s of Deployment %s: %w", key, deployment.Name, err)
	}
	metav1.SetMetaDataAnnotation(&deployment.ObjectMeta, key, text)
	return nil
}

// Awaited reports whether the gate has stopped a Deployment's daemon and not yet seen it return.
func Awaited(deployment *appsv1.Deployment) bool {
	return deployment.Annotations[annotationStopped] != ""
}

func (g *gate) dropNote(ctx context.Context, t target, key string) error {
	if _, noted := t.have.Annotations[key]; !noted {
		return nil
	}
	return g.refresh(g.c.Kube.Deployments.PatchAnyVersion(ctx, t.have, func(next *appsv1.Deployment) { delete(next.Annotations, key) }))
}

// dropStaleNotes removes those that no longer speak of the Deployment's template, or of the wanted one.
func (g *gate) dropStaleNotes(ctx context.Context) error {
	for i := range g.targets {
		t := &g.targets[i]
		if t.stopped == nil {
			if err := g.dropNote(ctx, *t, annotationStopped); err != nil {
				return err
			}
		}
		if t.rolledBack == nil {
			if err := g.dropNote(ctx, *t, annotationRolledBack); err != nil {
				return err
			}
		}
	}
	return nil
}
