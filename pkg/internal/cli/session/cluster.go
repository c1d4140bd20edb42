package session

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Refresh reads the CephCluster again.
func (s *Session) Refresh(ctx context.Context) error {
	cluster, found, err := s.Kube.Clusters.Live(ctx, s.Namespace, s.Cluster.Name)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("CephCluster %s/%s has been deleted", s.Namespace, s.Cluster.Name)
	}
	s.Cluster = cluster
	return nil
}

// Annotate sets an annotation, or removes it for "".
func Annotate[T kube.Object](ctx context.Context, resource *kube.Resource[T], obj T, key, value string) (T, error) {
	return resource.PatchAnyVersion(ctx, obj, func(next T) {
		if value == "" {
			delete(next.GetAnnotations(), key)
		} else {
			next.SetAnnotations(kube.Merged(next.GetAnnotations(), map[string]string{key: value}))
		}
	})
}

// AnnotateCluster is Annotate for the session's CephCluster.
func (s *Session) AnnotateCluster(ctx context.Context, key, value string) error {
	cluster, err := Annotate(ctx, s.Kube.Clusters, s.Cluster, key, value)
	if err == nil {
		s.Cluster = cluster
	}
	return err
}

// ConditionOrWait returns a condition that has something to say, or else says who is waited for.
func (s *Session) ConditionOrWait(kind cephv1.ConditionType) cephv1.Condition {
	if condition := cephv1.FindCondition(s.Cluster.Status.Conditions, kind); condition != nil && condition.Status != "True" {
		return *condition
	}
	return cephv1.Condition{Message: "Waiting for the operator"}
}

// HoldUp says what the cluster waits for, as of its last reading.
func (s *Session) HoldUp(ctx context.Context) string {
	status := s.Cluster.Status
	if operator := s.OperatorState(ctx); operator.State == OperatorDown {
		return operator.Message
	}
	switch {
	case kube.Paused(s.Cluster):
		return "the CephCluster is paused; remove its label " + kube.LabelPaused
	case status.ObservedGeneration != s.Cluster.Generation && status.Phase != cephv1.PhaseFailure:
		return "the operator has not reported on the latest spec yet"
	}
	return fmt.Sprintf("%s: %s", status.Phase, cmp.Or(status.Message, "no reason is given"))
}

func (s *Session) RequireNode(ctx context.Context, name string) (*corev1.Node, error) {
	node, found, err := s.Kube.Nodes.Live(ctx, "", name)
	if err == nil && !found {
		err = NoSuchNode(name)
	}
	return node, err
}

func NoSuchNode(name string) error {
	return fmt.Errorf("there is no node %s; `kubectl get nodes` lists them", name)
}
