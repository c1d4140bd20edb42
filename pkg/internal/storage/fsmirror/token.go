package fsmirror

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// tokenUser is the one as whom other clusters write to any filesystem of this one that has a token.
	tokenUser = "client.mirror"
	tokenKey  = "token"
	infoToken = "fsMirrorBootstrapPeerSecretName"
)

func tokenSecret(filesystem string) string { return "fs-peer-token-" + filesystem }

// accessTo is what `ceph fs authorize FS USER / rwps` grants. Each clause ends in the filesystem's name.
func accessTo(filesystem string) ceph.Caps {
	return ceph.Caps{
		"mds": "allow rwps fsname=" + filesystem, "mon": "allow r fsname=" + filesystem, "osd": "allow rw tag cephfs data=" + filesystem,
	}
}

func clauses(caps string) (all []string) {
	for clause := range strings.SplitSeq(caps, ",") {
		if clause = strings.TrimSpace(clause); clause != "" {
			all = append(all, clause)
		}
	}
	return all
}

// maker knows the Secret by its token, since an admin may have copied a peer's here under the same name.
func (m *mirroring) maker() guard.Maker {
	return guard.Maker{Kind: kinds.Filesystems.Kind, Object: m.obj, Recognises: func(secret *corev1.Secret) bool {
		token, err := ceph.ParseFSMirrorToken(secret.Data[tokenKey])
		return err == nil && token.FSID == m.FSID && token.Filesystem == m.obj.Name
	}}
}

// publishToken keeps the Secret with which another cluster can mirror into this filesystem. It follows the mons and the key.
func (m *mirroring) publishToken(ctx context.Context) error {
	if !m.spec.Enabled {
		return nil
	}
	user, err := m.grantAccess(ctx)
	if err != nil {
		return err
	}
	monHost, err := ceph.MonHost(m.View.Quorum.Addresses())
	if err != nil {
		return err
	}
	token := ceph.FSMirrorToken{FSID: m.FSID, Filesystem: m.obj.Name, User: tokenUser, Site: m.FSID, Key: user.Key, MonHost: monHost}
	secret := &corev1.Secret{
		ObjectMeta: m.Meta(tokenSecret(m.obj.Name)), Type: kube.SecretType,
		Data: map[string][]byte{tokenKey: token.Encode(), "fs": []byte(m.obj.Name)},
	}
	secret.OwnerReferences = kube.OwnedBy(kinds.Filesystems.Kind, m.obj)
	err = guard.WriteSecret(ctx, m.Kube, m.maker(), secret)
	if _, taken := guard.Refused(err); taken {
		delete(m.obj.Status.Info, infoToken)
		m.report = m.report.Warn(storage.ReasonNameTaken, "Secret %s holds something else than this filesystem's own token, "+
			"which is therefore not published; keep a peer's token under another name", secret.Name)
		return nil
	}
	if err == nil {
		storage.SetInfo(&m.obj.Status.ResourceStatus, infoToken, secret.Name)
	}
	return err
}

// withdrawToken leaves the user its access: a peer may still mirror to here, which needs no mirroring on this side.
func (m *mirroring) withdrawToken(ctx context.Context) error {
	err := guard.DeleteSecret(ctx, m.Kube, m.maker(), tokenSecret(m.obj.Name))
	if err == nil {
		delete(m.obj.Status.Info, infoToken)
	}
	return err
}

func (m *mirroring) grantAccess(ctx context.Context) (ceph.User, error) {
	user, err := m.Ceph.AuthGet(ctx, tokenUser)
	if err != nil && !ceph.IsNotFound(err) {
		return user, err
	}
	caps := ceph.Caps{}
	maps.Copy(caps, user.Caps)
	for service, clause := range accessTo(m.obj.Name) {
		if have := clauses(caps[service]); !slices.Contains(have, clause) {
			caps[service] = strings.Join(append(have, clause), ", ")
		}
	}
	if m.owned.Access = m.owned.Access || m.inherits; maps.Equal(caps, user.Caps) {
		return user, nil
	}
	m.owned.Access = true
	if err := m.save(ctx); err != nil {
		return user, err
	}
	cephx := m.Spec.Security.Cephx
	keyType := cmp.Or(ceph.KeyType(cephx.RBDMirrorPeer.KeyType), daemon.KeyType(cephx, m.View.Quorum.Ciphers.Preferred))
	return m.Ceph.EnsureUser(ctx, tokenUser, caps, keyType)
}

// revokeAccess keeps an old token from opening a later filesystem of this name.
func (m *mirroring) revokeAccess(ctx context.Context) error {
	user, err := m.Ceph.AuthGet(ctx, tokenUser)
	if ceph.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	left, granted := ceph.Caps{}, accessTo(m.obj.Name)
	for service, caps := range user.Caps {
		if rest := slices.DeleteFunc(clauses(caps), func(clause string) bool { return clause == granted[service] }); len(rest) > 0 {
			left[service] = strings.Join(rest, ", ")
		}
	}
	if len(left) == 0 {
		return guard.RemoveUser(ctx, m.Cluster, tokenUser)
	}
	return m.Ceph.AuthCaps(ctx, tokenUser, left)
}
