package rbdmirror

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

func (m *pool) syncPeers(ctx context.Context, own ceph.MirrorToken) error {
	mirrors, err := kinds.RBDMirrors.In(m.Kube).List(ctx, m.Cluster.Namespace, nil)
	if err != nil {
		return err
	}
	secrets, complete, err := m.peerSecrets(ctx, mirrors)
	if err == nil && complete {
		err = m.dropPeers(ctx, secrets)
	}
	if err != nil {
		return err
	}
	for _, secret := range secrets {
		m.note(m.join(ctx, secret, own))
	}
	if len(secrets) > 0 && len(mirrors) == 0 && !m.Spec.External.Enable {
		m.warn(mirrorcheck.ReasonNoDaemon, "nothing is copied from the peer of pool %s to this site; create a CephRBDMirror", m.Pool)
	}
	return nil
}

// dropPeers removes the peers that corvid added, and that none of the Secrets stands for.
func (m *pool) dropPeers(ctx context.Context, wanted []peerSecret) error {
	var kept []*knownPeer
	for _, known := range m.ledger.Peers {
		if slices.ContainsFunc(wanted, func(s peerSecret) bool { return s.token.FSID == known.FSID }) {
			kept = append(kept, known)
		} else if peer, exists := m.peerOf(known); exists && known.Added && peer.Direction != ceph.MirrorSend {
			m.Log.WithField("pool", m.Pool).WithField("peer", peer.Site).Info("Removing a mirroring peer")
			if err := guard.RemoveMirrorPeer(ctx, m.Cluster, m.obj, peer); err != nil {
				return err
			}
			if err := m.refresh(ctx); err != nil {
				return err
			}
		}
	}
	m.ledger.Peers = kept
	return m.ledger.save(ctx, m.Cluster)
}

func (m *pool) peerOf(known *knownPeer) (ceph.MirrorPeer, bool) {
	return sliceutil.Find(m.info.Peers, func(p ceph.MirrorPeer) bool {
		return p.UUID == known.UUID || p.Site == known.Site || p.Site == known.FSID
	})
}

// storedWay returns what this site's daemons use to reach the peer, or the zero value.
func (m *pool) storedWay(ctx context.Context, known *knownPeer) (ceph.MirrorToken, error) {
	peer, exists := m.peerOf(known)
	if !exists {
		return ceph.MirrorToken{}, nil
	}
	stored, err := m.Ceph.StoredMirrorToken(ctx, m.obj.Status.PoolID, peer)
	stored.FSID = known.FSID
	if _, unusable := stored.Target(); ceph.IsNotFound(err) || err == nil && unusable != nil {
		return ceph.MirrorToken{}, nil
	}
	return stored, err
}

func hashOf(token ceph.MirrorToken) string { return naming.HashText(string(token.Encode())) }

// reach connects to the peer, or warns. A peer that mirrors both ways renews its own key and mons in this Ceph, so what
// is stored there goes before a Secret that has not changed since it last worked.
func (m *pool) reach(ctx context.Context, secret peerSecret, known *knownPeer, stored ceph.MirrorToken) (*ceph.Client, ceph.MirrorToken) {
	ways, isNew := []ceph.MirrorToken{secret.token}, known.Token != hashOf(secret.token)
	if stored.Key != "" && !sameWay(stored, secret.token) {
		if ways = append(ways, stored); !isNew {
			slices.Reverse(ways)
		}
	}
	for i, way := range ways {
		target, _ := way.Target() // both have been checked
		remote, err := mirrorcheck.DialPeer(ctx, m.Pass, target)
		if err == nil {
			return remote, way
		}
		if isNew && i == 0 || !isNew && i == len(ways)-1 {
			m.report = mirrorcheck.WarnOfDial(m.report, secret.name, target, err)
		}
	}
	return nil, ceph.MirrorToken{}
}

func monsOf(token ceph.MirrorToken) []string {
	mons, _ := ceph.ParseMonHost(token.MonHost)
	return sliceutil.Union(mons)
}

func sameWay(a, b ceph.MirrorToken) bool {
	return a.Key == b.Key && a.ClientID == b.ClientID && slices.Equal(monsOf(a), monsOf(b))
}

// followMons gives the way the peer's present mons, unless it names them through DNS.
func followMons(ctx context.Context, remote *ceph.Client, way ceph.MirrorToken) (ceph.MirrorToken, error) {
	isName := func(mon string) bool { _, err := netip.ParseAddrPort(mon); return err != nil }
	if slices.ContainsFunc(monsOf(way), isName) {
		return way, nil
	}
	quorum, err := remote.Quorum(ctx)
	if err == nil {
		way.MonHost, err = ceph.MonHost(quorum.Addresses())
	}
	return way, err
}

// join makes the Secret's cluster the pool's peer, and keeps the way between them current.
func (m *pool) join(ctx context.Context, secret peerSecret, own ceph.MirrorToken) error {
	known, isKnown := sliceutil.Find(m.ledger.Peers, func(p *knownPeer) bool { return p.FSID == secret.token.FSID })
	if !isKnown {
		known = &knownPeer{FSID: secret.token.FSID}
	}
	stored, err := m.storedWay(ctx, known)
	if err != nil {
		return err
	}
	remote, way := m.reach(ctx, secret, known, stored)
	if remote == nil {
		return nil
	}
	defer remote.Close()
	tokenWorks := sameWay(way, secret.token)
	if way, err = followMons(ctx, remote, way); err != nil {
		return err
	}
	if fit, err := m.survey(ctx, remote, secret, known); err != nil || !fit {
		return err
	}
	if !isKnown {
		m.ledger.Peers = append(m.ledger.Peers, known)
	}
	// The other site's import adds the peer here too, and may have come first.
	peer, exists := m.peerOf(known)
	known.Added = known.Added || !exists || peer.Direction == ceph.MirrorSend || m.ledger.Enabled
	offer := secret.direction
	if offer == ceph.MirrorBothWays {
		offer = hashOf(own)
	}
	if !sameWay(stored, way) || known.Offered != offer {
		if imported, err := m.importToken(ctx, secret, way); err != nil || !imported {
			return err
		}
	}
	if err := m.correctPeer(ctx, known, way, secret.direction); err != nil {
		return err
	}
	if known.Offered = offer; tokenWorks {
		known.Token = hashOf(secret.token)
	}
	if err := m.ledger.save(ctx, m.Cluster); err != nil {
		return err
	}
	return mapVolumes(ctx, m.Cluster, known.ClusterID, m.Cluster.Namespace, known.PoolID, m.obj.Status.PoolID)
}

// survey notes the peer's site and pool, and warns if an import would fail.
func (m *pool) survey(ctx context.Context, remote *ceph.Client, secret peerSecret, known *knownPeer) (fit bool, err error) {
	if known.Site, err = remote.MirrorSiteName(ctx, known.FSID); err != nil {
		return false, err
	}
	pools, err := remote.PoolDetails(ctx)
	if err != nil {
		return false, err
	}
	theirs, hasPool := pools[m.Pool]
	peer, exists := m.peerOf(known)
	switch {
	case !hasPool:
		m.warn(ReasonPeerNotReady, "the peer in Secret %s has no pool %s; create a mirrored one of that name there", secret.name, m.Pool)
	case known.Site == m.info.Site:
		m.warn(ReasonPeerNotReady, "the peer in Secret %s has this site's name, %s; change the config-key rbd/mirror/site_name at one",
			secret.name, known.Site)
	// An import would fail only after it has changed the other site.
	case len(m.info.Peers) > 0 && (!exists || peer != m.info.Peers[0]):
		m.warn(ReasonPeerNotReady, "Secret %s is not imported, since Ceph takes one peer for a pool and %s has %s; take one of "+
			"them out of the spec, or run: corvid rbd mirror pool peer remove %[2]s %[4]s",
			secret.name, m.Pool, m.info.Peers[0].Site, m.info.Peers[0].UUID)
	default:
		known.ClusterID, known.PoolID = secret.token.Namespace, theirs.ID
		return true, nil
	}
	return false, nil
}

func (m *pool) importToken(ctx context.Context, secret peerSecret, way ceph.MirrorToken) (imported bool, err error) {
	if err := m.ledger.save(ctx, m.Cluster); err != nil {
		return false, err
	}
	m.Log.WithField("pool", m.Pool).WithField("peer", way).Info("Importing a mirroring peer")
	if err := m.Ceph.ImportMirrorToken(ctx, m.Pool, way, secret.direction); errors.Is(err, syscall.ENOSYS) {
		m.warn(ReasonPeerNotReady, "pool %s of the peer in Secret %s is not mirrored; set spec.mirroring.enabled there", m.Pool,
			secret.name)
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, m.refresh(ctx)
}

// correctPeer sets what an import leaves as it was. Ceph itself turns rx-only into rx-tx once the peer's daemon makes contact.
func (m *pool) correctPeer(ctx context.Context, known *knownPeer, way ceph.MirrorToken, direction string) error {
	peer, exists := m.peerOf(known)
	if !exists {
		return errors.New("the peer is gone after its import")
	}
	known.UUID = peer.UUID
	client := "client." + way.ClientID
	if peer.Client != client {
		if err := m.Ceph.SetMirrorPeer(ctx, m.Pool, peer.UUID, "client", client); err != nil {
			return err
		}
	}
	if peer.Direction != ceph.MirrorBothWays && peer.Direction != direction {
		if err := m.Ceph.SetMirrorPeer(ctx, m.Pool, peer.UUID, "direction", ceph.MirrorBothWays); err != nil {
			return err
		}
	} else if peer.Client == client {
		return nil
	}
	return m.refresh(ctx)
}
