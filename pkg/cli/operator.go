package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

var (
	operatorLabels = labels.Set{"app.kubernetes.io/name": "corvid-operator"}
	errNoOperator  = errors.New("corvid's operator is not installed; apply its install.yaml")
)

// findOperator returns the operator's Deployment: the one in the cluster's namespace, else one that runs, else any.
func (s *session) findOperator(ctx context.Context) (*appsv1.Deployment, error) {
	deployments, err := s.kube.Deployments.ListLive(ctx, "", operatorLabels)
	if err != nil {
		return nil, fmt.Errorf("look for the operator: %w", err)
	}
	if len(deployments) == 0 {
		return nil, errNoOperator
	}
	best := deployments[0]
	for _, deployment := range deployments {
		if deployment.Namespace == s.namespace {
			return deployment, nil
		}
		if deployment.Status.ReadyReplicas > best.Status.ReadyReplicas {
			best = deployment
		}
	}
	return best, nil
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
	container, env := operator.Spec.Template.Spec.Containers[0], map[string]string{}
	for _, variable := range container.Env {
		env[variable.Name] = variable.Value
	}
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	c := &pass.Cluster{
		Namespace: s.namespace, Kube: s.kube, Log: logrus.NewEntry(quiet), Memory: &pass.Memory{},
		Settings: settings.Read(data, func(name string) string { return env[name] }),
		Operator: pass.Operator{
			Namespace: operator.Namespace, Image: cmp.Or(env["CORVID_IMAGE"], container.Image), Version: version.String(),
			PullPolicy: container.ImagePullPolicy, PullSecrets: operator.Spec.Template.Spec.ImagePullSecrets,
		},
	}
	if s.cluster != nil {
		c.Object, c.Spec, c.FSID = s.cluster, s.cluster.Spec.DeepCopy(), s.cluster.Status.Ceph.FSID
	}
	return c, nil
}
