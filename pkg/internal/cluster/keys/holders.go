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

// holder is the Secret through which a daemon gets its key.
type holder struct {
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

// holders finds the daemons' keyring Secrets, by entity.
func (k keeper) holders(ctx context.Context) (map[string]holder, error) {
	deployments, err := k.Kube.Deployments.List(ctx, k.Namespace, nil)
	if err != nil {
		return nil, err
	}
	secrets, err := k.Kube.Secrets.List(ctx, k.Namespace, nil)
	deployed := map[string]*appsv1.Deployment{}
	for _, deployment := range deployments {
		deployed[deployment.Name] = deployment
	}
	holders := map[string]holder{}
	for _, secret := range secrets {
		name, isKeyring := strings.CutSuffix(secret.Name, "-keyring")
		keyring, err := ceph.ParseKeyring(string(secret.Data[keyringKey]))
		if isKeyring && strings.HasPrefix(name, "rook-ceph-") && secret.Type == kube.SecretType && err == nil && len(keyring) == 1 && isDaemonEntity(keyring[0].Entity) {
			holders[keyring[0].Entity] = holder{secret: secret, user: keyring[0], deployment: deployed[name]}
		}
	}
	return holders, err
}

// scope is what a rotation that began now would cover.
type scope struct {
	holders map[string]holder
	// spared are the entities to which no new key would ever get through.
	spared []string
	// unadopted are Rook's Deployments that would take a new key for the one they started with, and not restart.
	unadopted []string
}

func (k keeper) scope(ctx context.Context) (s scope, err error) {
	daemons, err := k.gated.Daemons(ctx, k.Cluster)
	if err != nil {
		return s, err
	}
	deployments, err := k.Kube.Deployments.List(ctx, k.Namespace, nil)
	if err != nil {
		return s, err
	}
	if s.holders, err = k.holders(ctx); err != nil {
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
		if _, held := s.holders[entity]; !held && d.Labels[kube.LabelApp] == daemon.OSD.App() {
			s.spared = append(s.spared, entity)
		}
	}
	for entity, h := range s.holders {
		if h.deployment != nil && !restartable[h.deployment.Name] {
			delete(s.holders, entity)
			s.spared = append(s.spared, entity)
		}
	}
	slices.Sort(s.spared)
	return s, nil
}

// hand puts a key in the Secret. Its daemon's inputs then change, and the restart gate does the rest.
func (k keeper) hand(ctx context.Context, h holder, user ceph.User) error {
	if h.user.Key == user.Key {
		return nil
	}
	return guard.HandKey(ctx, k.Cluster, h.secret, user)
}
