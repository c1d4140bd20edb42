package rbdmirror

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// peerSecret is a Secret that a spec names as a peer's.
type peerSecret struct {
	name, pool, direction string
	token                 ceph.MirrorToken
	// fault says why it cannot be used, and what to do.
	fault string
}

func readSecret(ctx context.Context, c *pass.Cluster, name string) (peerSecret, error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, name)
	if !found {
		return peerSecret{name: name, fault: fmt.Sprintf("there is no Secret %s; create it with the peer's token as its key token",
			name)}, err
	}
	text := func(key string) string { return strings.TrimSpace(string(secret.Data[key])) }
	s := peerSecret{name: name, pool: text(KeyPool), direction: cmp.Or(text(KeyDirection), ceph.MirrorBothWays)}
	switch s.token, err = ceph.ParseMirrorToken(secret.Data[KeyToken]); {
	case err != nil:
		s.fault = fmt.Sprintf("the key token of Secret %s is no token: %v; copy it again from the peer's Secret pool-peer-token-POOL",
			name, err)
	case s.token.FSID == c.View.FSID:
		s.fault = fmt.Sprintf("Secret %s holds this cluster's own token; put the other site's there", name)
	case s.direction != ceph.MirrorBothWays && s.direction != ceph.MirrorReceive:
		s.fault = fmt.Sprintf("the key direction of Secret %s is neither %s nor %s; correct or remove it",
			name, ceph.MirrorBothWays, ceph.MirrorReceive)
	}
	return s, nil
}

// peerSecrets returns one Secret for each peer that the pool or a CephRBDMirror names for it. complete is false if a
// Secret that cannot be read may stand for a further one.
func (m *pool) peerSecrets(ctx context.Context, mirrors []*cephv1.CephRBDMirror) (peers []peerSecret, complete bool, err error) {
	own := m.obj.Spec.Mirroring.Peers.SecretNames
	names := slices.Clone(own)
	for _, mirror := range mirrors {
		names = append(names, mirror.Spec.Peers.SecretNames...)
	}
	complete = true
	for i, name := range names {
		s, err := readSecret(ctx, m.Cluster, name)
		same := slices.IndexFunc(peers, func(p peerSecret) bool { return p.token.FSID == s.token.FSID })
		switch isOwn := i < len(own); {
		case err != nil:
			return nil, false, err
		case !isOwn && s.pool != "" && s.pool != m.Pool:
		case s.fault != "" || !isOwn && s.pool == "":
			if complete = false; isOwn {
				m.warn(mirrorcheck.ReasonBadToken, "%s", s.fault)
			}
		case same < 0:
			peers = append(peers, s)
		case ceph.KeyIsNewer(s.token.Key, peers[same].token.Key):
			peers[same] = s
		}
	}
	return peers, complete, nil
}

// checkOlderPeers names the Secrets of a CephRBDMirror that reach no pool. The pools import the others.
func checkOlderPeers(ctx context.Context, p *storage.Pass, mirror *cephv1.CephRBDMirror) (pass.Report, error) {
	report := pass.Done("")
	for _, name := range mirror.Spec.Peers.SecretNames {
		s, err := readSecret(ctx, p.Cluster, name)
		if err != nil {
			return report, err
		}
		if s.fault == "" && s.pool == "" {
			s.fault = fmt.Sprintf("Secret %s does not say which pool it is for; give it the key pool", name)
		}
		if s.fault != "" {
			report = report.Warn(mirrorcheck.ReasonBadToken, "%s", s.fault)
			continue
		}
		pools, err := kinds.BlockPools.In(p.Kube).List(ctx, p.Namespace, nil)
		if err != nil {
			return report, err
		}
		isMeant := func(pool *cephv1.CephBlockPool) bool { return pool.PoolName() == s.pool && pool.Spec.Mirroring.Enabled }
		if !slices.ContainsFunc(pools, isMeant) {
			report = report.Warn(ReasonPoolNotMirrored, "the key pool of Secret %s names no CephBlockPool with mirroring; "+
				"correct it, or set spec.mirroring.enabled in that pool", name)
		}
	}
	return report, nil
}
