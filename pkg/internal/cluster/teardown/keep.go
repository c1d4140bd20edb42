package teardown

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// KeptKey is the entry of a kept identity's Secret. It holds an export.
const KeptKey = "export"

// keptIdentity is format 1 of `corvid identity export`, as far as a deletion has objects for it.
type keptIdentity struct {
	Format          int                   `json:"corvidFormat"`
	Namespace       string                `json:"namespace"`
	FSID            string                `json:"fsid"`
	NamespaceLabels map[string]string     `json:"namespaceLabels,omitempty"`
	ConfigMaps      []*corev1.ConfigMap   `json:"configMaps"`
	Secrets         []*corev1.Secret      `json:"secrets"`
	Clusters        []*cephv1.CephCluster `json:"clusters"`
}

// NeedsSecret reports whether a cluster cannot come back without a Secret of its namespace. Ceph can give any other key again.
func NeedsSecret(spec *cephv1.ClusterSpec, name string) bool {
	kms := spec.Security.KMS
	needed := []string{identity.SecretName, "rook-ceph-dashboard-password", osdkey.ExportedSecret, strings.TrimSpace(kms.TokenSecretName)}
	for _, detail := range []string{"VAULT_CACERT", "VAULT_CLIENT_CERT", "VAULT_CLIENT_KEY", "AZURE_CERT_SECRET_NAME"} {
		needed = append(needed, strings.TrimSpace(kms.ConnectionDetails[detail]))
	}
	for _, section := range spec.CephConfigFromSecret {
		for _, source := range section {
			needed = append(needed, source.Name)
		}
	}
	return slices.Contains(needed, name) || strings.HasPrefix(name, osdkey.Prefix)
}

// NeedsConfigMap is NeedsSecret for a ConfigMap.
func NeedsConfigMap(name string) bool {
	return name == identity.EndpointsName || strings.HasPrefix(name, daemon.OverrideName)
}

// keepIdentity copies what opens the cluster's data to the operator's namespace, since its own may go now or later.
// A copy that is there already stays: the cluster has not been seen to work since that was made.
func keepIdentity(ctx context.Context, c *pass.Cluster, namespace *corev1.Namespace) error {
	if c.FSID == "" || c.Spec.External.Enable {
		return nil
	}
	secrets, secretsErr := c.Kube.Secrets.ListLive(ctx, c.Namespace, nil)
	configMaps, configMapsErr := c.Kube.ConfigMaps.ListLive(ctx, c.Namespace, nil)
	if err := errors.Join(secretsErr, configMapsErr); err != nil {
		return err
	}
	object := c.Object.DeepCopy()
	object.Status = cephv1.ClusterStatus{Cephx: object.Status.Cephx}
	export, err := json.Marshal(keptIdentity{
		Format: 1, Namespace: c.Namespace, FSID: c.FSID, NamespaceLabels: namespace.Labels, Clusters: []*cephv1.CephCluster{object},
		ConfigMaps: slices.DeleteFunc(configMaps, func(configMap *corev1.ConfigMap) bool { return !NeedsConfigMap(configMap.Name) }),
		Secrets:    slices.DeleteFunc(secrets, func(secret *corev1.Secret) bool { return !NeedsSecret(c.Spec, secret.Name) }),
	})
	if err != nil {
		return err
	}
	_, err = c.Kube.Secrets.Ensure(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: c.Operator.Namespace, Name: guard.KeptIdentityName(c.FSID),
			Labels: map[string]string{guard.LabelKeptFor: c.Namespace},
		},
		Data: map[string][]byte{KeptKey: export},
	})
	return kube.IgnoreTerminatingNamespace(err) // the operator is going too
}

// releaseKeys lifts the finalizers that nobody would lift once the CephCluster has gone.
func releaseKeys(ctx context.Context, c *pass.Cluster) error {
	secrets, err := c.Kube.Secrets.ListLive(ctx, c.Namespace, nil)
	for _, secret := range secrets {
		if strings.HasPrefix(secret.Name, osdkey.Prefix) {
			err = errors.Join(err, c.Kube.Secrets.RemoveFinalizer(ctx, secret, guard.ProtectionFinalizer))
		}
	}
	return errors.Join(err, identity.Release(ctx, c.Kube, c.Namespace))
}
