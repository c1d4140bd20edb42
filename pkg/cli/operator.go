package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// watchVariable limits an operator to some namespaces.
const watchVariable = "CORVID_WATCH_NAMESPACE"

var (
	operatorLabels = labels.Set{"app.kubernetes.io/name": "corvid-operator"}
	errNoOperator  = errors.New("corvid's operator is not installed")
)

// findOperator returns the Deployment of the operator that watches the namespace. Of several, it prefers
// the one in that namespace, then one that runs.
func (s *session) findOperator(ctx context.Context) (*appsv1.Deployment, error) {
	deployments, err := s.kube.Deployments.ListLive(ctx, "", operatorLabels)
	if err != nil {
		return nil, fmt.Errorf("look for the operator: %w", err)
	}
	var best *appsv1.Deployment
	for _, deployment := range deployments {
		watched := strings.Fields(strings.ReplaceAll(environment(deployment)[watchVariable], ",", " "))
		switch {
		case len(watched) > 0 && !slices.Contains(watched, s.namespace):
		case deployment.Namespace == s.namespace:
			return deployment, nil
		case best == nil || deployment.Status.ReadyReplicas > best.Status.ReadyReplicas:
			best = deployment
		}
	}
	switch {
	case best != nil:
		return best, nil
	case len(deployments) > 0:
		return nil, fmt.Errorf("%w for namespace %s; add that to its %s", errNoOperator, s.namespace, watchVariable)
	}
	return nil, fmt.Errorf("%w; apply its install.yaml", errNoOperator)
}

func environment(operator *appsv1.Deployment) map[string]string {
	env := map[string]string{}
	for _, variable := range operator.Spec.Template.Spec.Containers[0].Env {
		env[variable.Name] = variable.Value
	}
	return env
}

// asOperator returns what the operator's own code needs to read the cluster and build its pods.
// Ceph and View are nil; see connectCeph.
func (s *session) asOperator(ctx context.Context) (*pass.Cluster, error) {
	operator, err := s.findOperator(ctx)
	if err != nil {
		return nil, err
	}
	configMap, found, err := s.kube.SettingsMaps.Live(ctx, operator.Namespace, kube.SettingsName)
	if err != nil {
		return nil, err
	}
	var data map[string]string
	if found {
		data = configMap.Data
	}
	container, env := operator.Spec.Template.Spec.Containers[0], environment(operator)
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	c := &pass.Cluster{
		Namespace: s.namespace, Kube: s.kube, Log: logrus.NewEntry(quiet), Memory: &pass.Memory{},
		Settings: settings.Read(data, func(name string) string { return env[name] }),
		Operator: pass.Operator{
			Namespace: operator.Namespace, Image: container.Image, Version: version.String(),
			PullPolicy: container.ImagePullPolicy, PullSecrets: operator.Spec.Template.Spec.ImagePullSecrets,
		},
	}
	if s.cluster != nil {
		c.Object, c.Spec, c.FSID = s.cluster, s.cluster.Spec.DeepCopy(), s.cluster.Status.Ceph.FSID
	}
	return c, nil
}
