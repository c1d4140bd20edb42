package cli

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// refresh reads the CephCluster again.
func (s *session) refresh(ctx context.Context) error {
	cluster, found, err := s.kube.Clusters.Live(ctx, s.namespace, s.cluster.Name)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("CephCluster %s/%s has been deleted", s.namespace, s.cluster.Name)
	}
	s.cluster = cluster
	return nil
}

// annotateCluster sets an annotation of the CephCluster, or removes it for "".
func (s *session) annotateCluster(ctx context.Context, key, value string) error {
	cluster, err := s.kube.Clusters.PatchAnyVersion(ctx, s.cluster, func(c *cephv1.CephCluster) {
		if metav1.SetMetaDataAnnotation(&c.ObjectMeta, key, value); value == "" {
			delete(c.Annotations, key)
		}
	})
	if err == nil {
		s.cluster = cluster
	}
	return err
}

// conditionOrWait returns a condition that has something to say, or else says who is waited for.
func (s *session) conditionOrWait(kind cephv1.ConditionType) cephv1.Condition {
	if condition := cephv1.FindCondition(s.cluster.Status.Conditions, kind); condition != nil && condition.Status != "True" {
		return *condition
	}
	return cephv1.Condition{Message: "Waiting for the operator"}
}

// holdUp says what the cluster waits for, as of its last reading.
func (s *session) holdUp(ctx context.Context) string {
	status := s.cluster.Status
	if operator := s.operatorState(ctx); operator.State == operatorDown {
		return operator.Message
	}
	switch {
	case kube.Paused(s.cluster):
		return "the CephCluster is paused; remove its label " + kube.LabelPaused
	case status.ObservedGeneration != s.cluster.Generation && status.Phase != cephv1.PhaseFailure:
		return "the operator has not reported on the latest spec yet"
	}
	return fmt.Sprintf("%s: %s", status.Phase, cmp.Or(status.Message, "no reason is given"))
}

func (s *session) requireNode(ctx context.Context, name string) (*corev1.Node, error) {
	node, found, err := s.kube.Nodes.Live(ctx, "", name)
	if err == nil && !found {
		err = noSuchNode(name)
	}
	return node, err
}

func noSuchNode(name string) error {
	return fmt.Errorf("there is no node %s; `kubectl get nodes` lists them", name)
}
