package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// WatchVariable limits an operator to some namespaces.
const WatchVariable = "CORVID_WATCH_NAMESPACE"

var (
	OperatorLabels = labels.Set{"app.kubernetes.io/name": "corvid-operator"}
	ErrNoOperator  = errors.New("corvid's operator is not installed")
)

// FindOperator returns the Deployment of the operator that watches the namespace. Of several, it prefers
// the one in that namespace, then one that runs.
func (s *Session) FindOperator(ctx context.Context) (*appsv1.Deployment, error) {
	deployments, err := s.Kube.Deployments.ListLive(ctx, "", OperatorLabels)
	if err != nil {
		return nil, fmt.Errorf("look for the operator: %w", err)
	}
	var best *appsv1.Deployment
	for _, deployment := range deployments {
		watched := strings.Fields(strings.ReplaceAll(Environment(deployment)[WatchVariable], ",", " "))
		switch {
		case len(watched) > 0 && !slices.Contains(watched, s.Namespace):
		case deployment.Namespace == s.Namespace:
			return deployment, nil
		case best == nil || deployment.Status.ReadyReplicas > best.Status.ReadyReplicas:
			best = deployment
		}
	}
	switch {
	case best != nil:
		return best, nil
	case len(deployments) > 0:
		return nil, fmt.Errorf("%w for namespace %s; add that to its %s", ErrNoOperator, s.Namespace, WatchVariable)
	}
	return nil, fmt.Errorf("%w; apply its install.yaml", ErrNoOperator)
}

// Environment returns the variables of an operator that are given as text.
func Environment(operator *appsv1.Deployment) map[string]string {
	env := map[string]string{}
	for _, variable := range operator.Spec.Template.Spec.Containers[0].Env {
		env[variable.Name] = variable.Value
	}
	return env
}

// AsOperator returns what the operator's own code needs to read the cluster and build its pods.
// Ceph and View are nil; see ConnectCeph.
func (s *Session) AsOperator(ctx context.Context) (*pass.Cluster, error) {
	operator, err := s.FindOperator(ctx)
	if err != nil {
		return nil, err
	}
	configMap, found, err := s.Kube.SettingsMaps.Live(ctx, operator.Namespace, kube.SettingsName)
	if err != nil {
		return nil, err
	}
	var data map[string]string
	if found {
		data = configMap.Data
	}
	container, env := operator.Spec.Template.Spec.Containers[0], Environment(operator)
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	c := &pass.Cluster{
		Namespace: s.Namespace, Kube: s.Kube, Log: logrus.NewEntry(quiet), Memory: &pass.Memory{},
		Settings: settings.Read(data, func(name string) string { return env[name] }),
		Operator: pass.Operator{
			Namespace: operator.Namespace, Image: container.Image, Version: version.String(),
			PullPolicy: container.ImagePullPolicy, PullSecrets: operator.Spec.Template.Spec.ImagePullSecrets,
		},
	}
	if s.Cluster != nil {
		c.Object, c.Spec, c.FSID = s.Cluster, s.Cluster.Spec.DeepCopy(), s.Cluster.Status.Ceph.FSID
	}
	return c, nil
}

type OperatorState struct {
	// State is Running, Down, or Unknown where it may not be looked for.
	State   string `json:"state"`
	Message string `json:"message,omitempty"`
}

const OperatorDown = "Down"

func (s *Session) OperatorState(ctx context.Context) OperatorState {
	operator, err := s.FindOperator(ctx)
	switch {
	case errors.Is(err, ErrNoOperator):
		return OperatorState{OperatorDown, err.Error()}
	case err != nil:
		return OperatorState{"Unknown", Explain(err)}
	case WantedReplicas(operator) == 0:
		return OperatorState{OperatorDown, fmt.Sprintf("the operator is scaled to 0; run: kubectl -n %s scale deployment %s --replicas=1",
			operator.Namespace, operator.Name)}
	case operator.Status.ReadyReplicas > 0:
		return OperatorState{State: "Running"}
	}
	why := fmt.Sprintf("see kubectl -n %s describe deployment %s", operator.Namespace, operator.Name)
	if pods, err := s.Kube.Pods.ListLive(ctx, operator.Namespace, OperatorLabels); err == nil && len(pods) > 0 {
		why = cmp.Or(daemon.ExplainPod(pods[0]), why)
	}
	return OperatorState{OperatorDown, "the operator is not running: " + why}
}
