package fsmirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// listedPeer is a token of the spec.
type listedPeer struct {
	ceph.FSMirrorToken
	secret string
}

// readTokens returns each peer once. complete is false if a Secret could not be used, and so may stand for any peer.
func (m *mirroring) readTokens(ctx context.Context) (listed []listedPeer, complete bool, err error) {
	complete = true
	for _, name := range m.spec.Peers.SecretNames {
		secret, found, err := m.Kube.Secrets.Get(ctx, m.Namespace, name)
		if err != nil {
			return nil, false, err
		}
		peer, fault := listedPeer{secret: name}, errors.New("it does not exist")
		if found {
			if peer.FSMirrorToken, fault = ceph.ParseFSMirrorToken(secret.Data[tokenKey]); fault != nil {
				fault = fmt.Errorf("its token cannot be read: %w", fault)
			}
		}
		if fault == nil && peer.FSID == m.FSID && peer.Filesystem == m.obj.Name {
			fault = errors.New("it holds this filesystem's own token")
		}
		if fault != nil {
			complete = false
			m.warnOfToken(name, fault)
		} else if !slices.ContainsFunc(listed, func(other listedPeer) bool { return other.Peer() == peer.Peer() }) {
			listed = append(listed, peer)
		}
	}
	return listed, complete, nil
}

func (m *mirroring) syncPeers(ctx context.Context) error {
	listed, complete, err := m.readTokens(ctx)
	if err != nil {
		return err
	}
	var errs []error
	for _, peer := range listed {
		errs = append(errs, m.ensurePeer(ctx, peer, listed))
	}
	for _, id := range slices.Sorted(maps.Keys(m.owned.Peers)) {
		remote, exists := m.peers()[id]
		wanted := slices.ContainsFunc(listed, func(peer listedPeer) bool { return peer.Peer() == remote })
		if !exists || !wanted && complete {
			errs = append(errs, m.dropPeer(ctx, id, listed))
		}
	}
	return errors.Join(errs...)
}

// ensurePeer adds a peer, or adds it anew if its token has changed: the daemon reads the key only when a peer appears.
func (m *mirroring) ensurePeer(ctx context.Context, peer listedPeer, listed []listedPeer) error {
	have := m.peers()
	old, exists := sliceutil.Find(slices.Collect(maps.Keys(have)), func(id string) bool { return have[id] == peer.Peer() })
	if exists {
		if m.secrets[old] = peer.secret; m.inherits {
			m.owned.Peers[old] = peer.Peer()
		}
		if _, ours := m.owned.Peers[old]; !ours {
			return nil
		}
		if stored, err := m.Ceph.FSPeerAccess(ctx, m.obj.Name, old); stored == peer.Access() || err != nil && !ceph.IsNotFound(err) {
			return err
		}
	}
	target, err := peer.Target()
	if err != nil {
		return err
	}
	remote, err := mirrorcheck.DialPeer(ctx, m.Pass, target)
	if err != nil {
		m.report = mirrorcheck.WarnOfDial(m.report, peer.secret, target, err).RetryIn(recheckPeers)
		return nil
	}
	defer remote.Close()
	if why, err := m.whyNotPeer(ctx, remote, peer); why != "" || err != nil {
		return m.refuse(peer, why, err)
	}
	id := uuid.NewString()
	m.owned.Peers[id] = peer.Peer()
	if err := m.save(ctx); err != nil {
		return err
	}
	if exists {
		if err := m.dropPeer(ctx, old, listed); err != nil {
			return err
		}
	}
	m.note("Adding a mirroring peer", peer.secret)
	if err := m.Ceph.AddFSPeer(ctx, m.obj.Name, id, peer.Peer(), peer.Access()); err != nil {
		return errors.Join(err, m.refresh(ctx))
	}
	m.secrets[id] = peer.secret
	return m.refresh(ctx)
}

func (m *mirroring) refuse(peer listedPeer, why string, err error) error {
	if err != nil {
		return fmt.Errorf("the peer in Secret %s: %w", peer.secret, err)
	}
	m.report = m.report.Warn(ReasonPeerRefused, "filesystem %s of the peer in Secret %s %s", peer.Filesystem, peer.secret, why).
		RetryIn(recheckPeers)
	return nil
}

func (m *mirroring) asSource() ceph.MirrorSource {
	return ceph.MirrorSource{FSID: m.FSID, FilesystemID: m.owned.FilesystemID}
}

// whyNotPeer marks the peer's filesystem as this one's mirror, unless two sites would then overwrite each other's files.
func (m *mirroring) whyNotPeer(ctx context.Context, remote *ceph.Client, peer listedPeer) (string, error) {
	fsMap, err := remote.FSMap(ctx)
	theirs, found := fsMap.Filesystem(peer.Filesystem)
	switch {
	case err != nil:
		return "", err
	case !found:
		return "does not exist; put that site's present token there", nil
	case theirs.Count(ceph.MDSActive) == 0:
		return "", errors.New("its filesystem has no active MDS")
	}
	var source ceph.MirrorSource
	if err := m.Ceph.EditMirrorSource(ctx, m.obj.Name, func(s ceph.MirrorSource) ceph.MirrorSource { source = s; return s }); err != nil {
		return "", err
	}
	// A mark alone may be left from a peer that was removed while this site was out of its reach.
	if source == (ceph.MirrorSource{FSID: peer.FSID, FilesystemID: theirs.ID}) &&
		theirs.Mirroring != nil && len(theirs.Mirroring.Peers) > 0 {
		return "mirrors to this one; to turn the direction round, first remove this site from its peers", nil
	}
	err = remote.EditMirrorSource(ctx, peer.Filesystem, func(s ceph.MirrorSource) ceph.MirrorSource {
		if source = s; s == (ceph.MirrorSource{}) {
			source = m.asSource()
		}
		return source
	})
	if err != nil || source == m.asSource() {
		return "", err
	}
	return fmt.Sprintf("is already the mirror of filesystem %d of cluster %s; remove it from that one's peers, or if that one is gone, "+
		"run on a mount of the peer's root: setfattr -x ceph.mirror.info .", source.FilesystemID, source.FSID), nil
}

// dropPeer removes one of corvid's peers, and what is left of one that Ceph has lost. The copies stay.
func (m *mirroring) dropPeer(ctx context.Context, id string, listed []listedPeer) error {
	peer := m.owned.Peers[id]
	if _, exists := m.peers()[id]; exists {
		m.note("Removing a mirroring peer", id)
		if err := guard.RemoveFSPeer(ctx, m.Cluster, m.obj, id); err != nil {
			return err
		}
		delete(m.fs.Mirroring.Peers, id)
	}
	access, err := m.Ceph.FSPeerAccess(ctx, m.obj.Name, id)
	if err != nil && !ceph.IsNotFound(err) {
		return err
	}
	stillListed := slices.ContainsFunc(listed, func(p listedPeer) bool { return p.FSID == access.FSID && p.Filesystem == peer.Filesystem })
	if err == nil && !stillListed {
		m.unmark(ctx, peer, access)
	}
	if err := guard.ForgetFSPeer(ctx, m.Cluster, m.obj.Name, id); err != nil {
		return err
	}
	delete(m.owned.Peers, id)
	return m.save(ctx)
}

// unmark frees a former peer for another source. It is tried once, since that site may be gone for good.
func (m *mirroring) unmark(ctx context.Context, peer ceph.FSPeer, access ceph.FSPeerAccess) {
	remote, _, err := m.dial(ctx, peer, access)
	if err == nil {
		defer remote.Close()
		err = remote.EditMirrorSource(ctx, peer.Filesystem, func(s ceph.MirrorSource) ceph.MirrorSource {
			if s == m.asSource() {
				return ceph.MirrorSource{}
			}
			return s
		})
	}
	if err != nil {
		m.Log.WithError(err).WithField("filesystem", m.obj.Name).Warn("A former peer is still marked as this filesystem's mirror")
	}
}

func (m *mirroring) dial(ctx context.Context, peer ceph.FSPeer, access ceph.FSPeerAccess) (*ceph.Client, ceph.Target, error) {
	target, err := ceph.FSMirrorToken{FSID: access.FSID, User: peer.User, Key: access.Key, MonHost: access.MonHost}.Target()
	if err != nil {
		return nil, target, err
	}
	remote, err := mirrorcheck.DialPeer(ctx, m.Pass, target)
	return remote, target, err
}

// copiesAt returns the snapshots that a peer has. It warns of one that cannot be asked, which gives nil.
func (m *mirroring) copiesAt(ctx context.Context, id string, peer ceph.FSPeer, dirs []string) map[string][]ceph.DirSnapshot {
	access, err := m.Ceph.FSPeerAccess(ctx, m.obj.Name, id)
	if ceph.IsNotFound(err) {
		return nil // only the daemon's own files lead to it
	}
	if err == nil {
		var remote *ceph.Client
		var target ceph.Target
		if remote, target, err = m.dial(ctx, peer, access); err != nil && m.secrets[id] != "" {
			m.warnOnce(mirrorcheck.WarnOfDial(pass.Report{}, m.secrets[id], target, err))
			return nil
		} else if err == nil {
			defer remote.Close()
			var copies map[string][]ceph.DirSnapshot
			if copies, err = remote.DirSnapshots(ctx, peer.Filesystem, dirs); err == nil {
				return copies
			}
		}
	}
	m.report = m.report.Warn(mirrorcheck.ReasonPeerUnreachable, "filesystem %s of the peer %s cannot be read: %v; check that site",
		peer.Filesystem, peer.Site, err)
	return nil
}
