package keys

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const keyringKey = "keyring"

// keyringSecret is the Secret through which a daemon gets its key.
type keyringSecret struct {
	secret *corev1.Secret
	user   ceph.User
	// deployment, if set, depends on the old key until it restarts.
	deployment *appsv1.Deployment
}

// isNodeDaemonEntity picks the users of pods that serve nobody, so their old keys need not outlast a restart.
func isNodeDaemonEntity(entity string) bool {
	return slices.ContainsFunc(kinds.Daemons, func(d kinds.Daemon) bool { return d.OnEachNode && d.Entity == entity })
}

func isDaemonEntity(entity string) bool {
	return isNodeDaemonEntity(entity) || slices.ContainsFunc(kinds.Daemons, func(d kinds.Daemon) bool {
		return d.Entity != "" && !d.OnEachNode && strings.HasPrefix(entity, d.Entity)
	})
}

// keyrings finds the daemons' keyring Secrets, by entity.
func (k rotator) keyrings(ctx context.Context) (map[string]keyringSecret, error) {
	deployments, err := k.Kube.Deployments.List(ctx, k.Namespace, nil)
	if err != nil {
		return nil, err
	}
	secrets, err := k.Kube.Secrets.List(ctx, k.Namespace, nil)
	deployed := map[string]*appsv1.Deployment{}
	for _, deployment := range deployments {
		deployed[deployment.Name] = deployment
	}
	keyrings := map[string]keyringSecret{}
	for _, secret := range secrets {
		name, isKeyring := strings.CutSuffix(secret.Name, "-keyring")
		keyring, err := ceph.ParseKeyring(string(secret.Data[keyringKey]))
		if isKeyring && strings.HasPrefix(name, "rook-ceph-") && secret.Type == kube.SecretType && err == nil && len(keyring) == 1 &&
			isDaemonEntity(keyring[0].Entity) {
			keyrings[keyring[0].Entity] = keyringSecret{secret: secret, user: keyring[0], deployment: deployed[name]}
		}
	}
	return keyrings, err
}

// scope is what a rotation that began now would cover.
type scope struct {
	keyrings map[string]keyringSecret
	// spared are the entities to which no new key would ever get through.
	spared []string
	// unadopted are Rook's Deployments that would take a new key for the one they started with, and not restart.
	unadopted []string
}

func (k rotator) scope(ctx context.Context) (s scope, err error) {
	daemons, err := k.gated.Daemons(ctx, k.Cluster)
	if err != nil {
		return s, err
	}
	deployments, err := k.Kube.Deployments.List(ctx, k.Namespace, nil)
	if err != nil {
		return s, err
	}
	if s.keyrings, err = k.keyrings(ctx); err != nil {
		return s, err
	}
	restartable := map[string]bool{}
	for _, d := range daemons {
		restartable[d.Name] = !d.ImageOnly
	}
	for _, d := range deployments {
		if restartable[d.Name] = restartable[d.Name] && !kube.Paused(d); restartable[d.Name] && !rollout.Adopted(d) {
			s.unadopted = append(s.unadopted, d.Name)
		}
		entity := "osd." + d.Labels[osdpod.LabelID]
		if _, found := s.keyrings[entity]; !found && d.Labels[kube.LabelApp] == daemon.OSD.App() {
			s.spared = append(s.spared, entity)
		}
	}
	for entity, keyring := range s.keyrings {
		if keyring.deployment != nil && !restartable[keyring.deployment.Name] {
			delete(s.keyrings, entity)
			s.spared = append(s.spared, entity)
		}
	}
	slices.Sort(s.spared)
	return s, nil
}

// storeKey puts a key in the Secret. Its daemon's inputs then change, and the restart gate does the rest.
func (k rotator) storeKey(ctx context.Context, keyring keyringSecret, user ceph.User) error {
	if keyring.user.Key == user.Key {
		return nil
	}
	return guard.StoreRotatedKey(ctx, k.Cluster, keyring.secret, user)
}
