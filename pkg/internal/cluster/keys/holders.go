package keys

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/rollout"
)

const keyringKey = "keyring"

// holder is the Secret through which a daemon gets its key.
type holder struct {
	secret *corev1.Secret
	user   ceph.User
	// awaited is set if a daemon depends on the old key until it restarts.
	awaited bool
}

// nodeDaemonEntities are shared by pods that serve nobody, so their old keys need not outlast a restart.
var nodeDaemonEntities = []string{"client.crash", "client.ceph-exporter"}

func isDaemonEntity(entity string) bool {
	return slices.Contains(nodeDaemonEntities, entity) ||
		slices.ContainsFunc([]string{"mgr.", "osd.", "mds.", "client.rgw."}, func(prefix string) bool { return strings.HasPrefix(entity, prefix) })
}

// holders finds the daemons' keyring Secrets, by entity, and names the OSDs that have none.
func (k keeper) holders(ctx context.Context) (holders map[string]holder, spared []string, err error) {
	deployments, err := k.Kube.Deployments.List(ctx, k.Namespace, nil)
	if err != nil {
		return nil, nil, err
	}
	secrets, err := k.Kube.Secrets.List(ctx, k.Namespace, nil)
	if err != nil {
		return nil, nil, err
	}
	deployed := map[string]*appsv1.Deployment{}
	for _, deployment := range deployments {
		deployed[deployment.Name] = deployment
	}
	holders = map[string]holder{}
	for _, secret := range secrets {
		name, isKeyring := strings.CutSuffix(secret.Name, "-keyring")
		keyring, err := ceph.ParseKeyring(string(secret.Data[keyringKey]))
		if isKeyring && strings.HasPrefix(name, "rook-ceph-") && secret.Type == kube.SecretType && err == nil && len(keyring) == 1 && isDaemonEntity(keyring[0].Entity) {
			holders[keyring[0].Entity] = holder{secret: secret, user: keyring[0], awaited: deployed[name] != nil}
		}
	}
	for _, deployment := range deployments {
		entity := "osd." + deployment.Labels["ceph-osd-id"]
		if deployment.Labels[kube.LabelApp] == daemon.OSD.App() && rollout.OnlyRookBuilds(deployment) {
			delete(holders, entity)
			spared = append(spared, entity)
		}
	}
	return holders, spared, nil
}

// hand puts a key in the Secret. Its daemon's inputs then change, and the restart gate does the rest.
func (k keeper) hand(ctx context.Context, h holder, user ceph.User) error {
	if h.user.Key == user.Key {
		return nil
	}
	file, err := ceph.Keyring{user}.Format()
	if err != nil {
		return err
	}
	_, err = k.Kube.Secrets.Patch(ctx, h.secret, func(next *corev1.Secret) { next.Data[keyringKey] = []byte(file) })
	return err
}
