package keys

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonPeerKey warns that the key or the token of RBD mirroring peers cannot be brought up to date.
const ReasonPeerKey pass.Reason = "PeerKeyNotUpdated"

// syncPeerKey rotates the key of RBD mirroring peers, and keeps the cluster's token. A cluster that has never
// been asked for either gets no such user. No failure here keeps it from being Ready.
func (k rotator) syncPeerKey(ctx context.Context) pass.Report {
	status, err := k.updatePeerKey(ctx)
	report := pass.Done("")
	if err != nil {
		report = report.Warn(ReasonPeerKey, "The key of %s is not up to date: %v", ceph.MirrorPeerEntity, err).RetryIn(cipherRecheck)
	}
	if status.KeyGeneration > 0 {
		report.Status = func(s *cephv1.ClusterStatus) { s.Cephx.RBDMirrorPeer = status }
	}
	return report
}

func (k rotator) updatePeerKey(ctx context.Context) (status cephv1.CephxStatus, err error) {
	spec, keyType := k.Spec.Security.Cephx.RBDMirrorPeer, daemon.PeerKeyType(k.Cluster)
	user, err := k.Ceph.AuthGet(ctx, ceph.MirrorPeerEntity)
	switch {
	case ceph.IsNotFound(err) && spec == (cephv1.CephxSpec{}):
		return status, nil
	case err != nil && !ceph.IsNotFound(err):
		return status, err
	}
	token, err := k.Ceph.OwnMirrorToken(ctx, k.Namespace, keyType)
	if err == nil && user.Key == "" {
		user, err = k.Ceph.AuthGet(ctx, ceph.MirrorPeerEntity)
	}
	if err != nil {
		return status, err
	}
	if status, err = k.peerKeyStatus(ctx, user); err != nil {
		return status, err
	}
	otherType := spec.KeyType != "" && spec.KeyType != status.KeyType
	if spec.KeyRotationPolicy == cephv1.KeyGenerationPolicy && (spec.KeyGeneration > status.KeyGeneration || otherType) {
		generation := max(spec.KeyGeneration, status.KeyGeneration)
		if token.Key, err = ceph.NewKey(keyType); err != nil {
			return status, err
		}
		if err := guard.ReplacePeerKey(ctx, k.Cluster, ceph.User{Entity: user.Entity, Key: token.Key, Caps: user.Caps},
			generation); err != nil {
			return status, err
		}
		status = cephv1.CephxStatus{KeyGeneration: generation, KeyType: string(keyType), KeyCephVersion: k.Image.Version.String()}
		k.Announce(ctx, ReasonRotated, "Replaced the key of RBD mirroring peers; one that only receives needs the new token")
	}
	maker := guard.Maker{Kind: "CephCluster", Object: k.Object, Recognises: func(secret *corev1.Secret) bool {
		held, err := ceph.ParseMirrorToken(secret.Data["token"])
		return err == nil && held.FSID == token.FSID
	}}
	return status, guard.WriteSecret(ctx, k.Kube, maker, &corev1.Secret{
		ObjectMeta: k.OwnedMeta(naming.NameWithin(253, "cluster-peer-token-%s", k.Object.Name)),
		Type:       kube.SecretType, Data: map[string][]byte{"token": token.Encode()},
	})
}

// peerKeyStatus has status and Ceph agree on the key's generation, so that a lost or old status replaces no key.
func (k rotator) peerKeyStatus(ctx context.Context, user ceph.User) (cephv1.CephxStatus, error) {
	status := k.Object.Status.Cephx.RBDMirrorPeer
	noted, err := guard.ClientKeyGeneration(ctx, k.Cluster, user)
	if err != nil {
		return cephv1.CephxStatus{}, err
	}
	if noted > status.KeyGeneration {
		status = cephv1.CephxStatus{KeyGeneration: noted}
	} else if noted < status.KeyGeneration && status.KeyGeneration > 1 {
		err = guard.NoteClientKey(ctx, k.Cluster, user, status.KeyGeneration)
	}
	status.KeyGeneration, status.KeyType = max(status.KeyGeneration, 1), string(typeOf(user.Key))
	status.KeyCephVersion = cmp.Or(status.KeyCephVersion, k.Image.Version.String())
	return status, err
}
