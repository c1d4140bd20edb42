package rbdmirror

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// InfoTokenSecret, in a mirrored pool's status.info, names the Secret with the token for its peers.
const InfoTokenSecret = "rbdMirrorBootstrapPeerSecretName"

// The keys of a Secret with a token.
const (
	KeyToken     = "token"
	KeyPool      = "pool"
	KeyDirection = "direction"
)

// pool is one pass over the mirroring of a CephBlockPool.
type pool struct {
	space
	obj *cephv1.CephBlockPool
}

// SyncPool brings the mirroring of a pool that exists into line with its spec, and fills in its status.
// The report is always done: a fault is a warning.
func SyncPool(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPool) pass.Report {
	if !validation.HoldsImages(obj) || obj.Status.PoolID == 0 {
		return pass.Done("")
	}
	images := ceph.ImageSpace{Pool: obj.PoolName()}
	m := pool{obj: obj, space: space{
		Pass: p, ImageSpace: images, level: images.PoolLevel(), generation: obj.Generation, checks: obj.Spec.StatusCheck,
		resource: &obj.Status.ResourceStatus, status: &obj.Status.RBDMirroringStatus,
	}}
	return m.run(ctx, m.sync)
}

func (m *pool) sync(ctx context.Context) (mirrored bool, err error) {
	spec := m.obj.Spec.Mirroring
	if m.ledger, err = loadLedger(ctx, m.Cluster, m.obj.Status.PoolID, ""); err != nil {
		return spec.Enabled || m.status.MirroringInfo != nil, err
	}
	if !spec.Enabled {
		err := m.turnOff(ctx)
		return m.ledger.found(), err
	}
	if err := m.refresh(ctx); err != nil {
		return true, err
	}
	m.adoptFromRook(m.resource.Info[InfoTokenSecret] != "", schedulesOf(spec.SnapshotSchedules))
	mode, err := m.wantedMode(ctx)
	if err == nil {
		err = m.setMode(ctx, mode, m.info.Remote)
	}
	if err != nil && m.info.Mode == ceph.MirrorDisabled {
		return true, err
	}
	m.note(err)
	m.note(m.setSchedules(ctx, schedulesOf(spec.SnapshotSchedules)))
	own, err := m.Ceph.OwnMirrorToken(ctx, m.Cluster.Namespace, daemon.PeerKeyType(m.Cluster))
	if err != nil {
		return true, err
	}
	m.note(m.publishToken(ctx, own))
	return true, m.syncPeers(ctx, own)
}

// wantedMode leaves the mode to a resource that mirrors the pool's unnamed namespace, for which Ceph has the same setting.
func (m *pool) wantedMode(ctx context.Context) (string, error) {
	namespaces, err := kinds.RadosNamespaces.In(m.Kube).List(ctx, m.Cluster.Namespace, nil)
	if m.info.Mode != ceph.MirrorDisabled && slices.ContainsFunc(namespaces, func(n *cephv1.CephBlockPoolRadosNamespace) bool {
		return n.Spec.BlockPoolName == m.obj.Name && n.RadosNamespace() == "" && n.Spec.Mirroring != nil
	}) {
		return m.info.Mode, err
	}
	mode := m.obj.Spec.Mirroring.Mode
	if mode == ceph.MirrorInitOnly && err == nil {
		err = m.needTentacle("spec.mirroring.mode init-only")
	}
	return mode, err
}

func tokenSecret(obj *cephv1.CephBlockPool) string {
	return naming.NameWithin(253, "pool-peer-token-%s", obj.Name)
}

// maker also knows the Secret after a restore has taken its owner.
func (m *pool) maker() guard.Maker {
	return guard.Maker{Kind: kinds.BlockPools.Kind, Object: m.obj, Recognises: func(secret *corev1.Secret) bool {
		token, err := ceph.ParseMirrorToken(secret.Data[KeyToken])
		return err == nil && token.FSID == m.View.FSID
	}}
}

func (m *pool) publishToken(ctx context.Context, own ceph.MirrorToken) error {
	err := guard.WriteSecret(ctx, m.Kube, m.maker(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: m.obj.Namespace, Name: tokenSecret(m.obj), OwnerReferences: kube.OwnedBy(kinds.BlockPools.Kind, m.obj),
		},
		Type: kube.SecretType, Data: map[string][]byte{KeyToken: own.Encode(), KeyPool: []byte(m.Pool)},
	})
	if err != nil {
		return err
	}
	storage.SetInfo(m.resource, InfoTokenSecret, tokenSecret(m.obj))
	m.obj.Status.Cephx.PeerToken = m.Object.Status.Cephx.RBDMirrorPeer
	storage.NoteKey(m.Cluster, &m.obj.Status.Cephx.PeerToken, own.Key)
	return nil
}

// turnOff takes back what corvid added, and nothing of it while an image is mirrored. The ledger goes last.
func (m *pool) turnOff(ctx context.Context) error {
	l := m.ledger
	if l.Enabled || len(l.Schedules) > 0 || slices.ContainsFunc(l.Peers, func(p *knownPeer) bool { return p.Added }) {
		if done, err := m.undo(ctx); err != nil || !done {
			return err
		}
	}
	if l.found() || m.resource.Info[InfoTokenSecret] != "" {
		if err := guard.DeleteSecret(ctx, m.Kube, m.maker(), tokenSecret(m.obj)); err != nil {
			return err
		}
	}
	delete(m.resource.Info, InfoTokenSecret)
	m.obj.Status.Cephx = cephv1.PoolCephxStatus{}
	return l.remove(ctx, m.Cluster)
}

func (m *pool) undo(ctx context.Context) (done bool, err error) {
	if err := m.refresh(ctx); err != nil {
		return false, err
	}
	if err := guard.ProveNotMirrored(ctx, m.Cluster, m.ImageSpace, true); err != nil {
		return false, err
	}
	if err := m.setSchedules(ctx, nil); err != nil {
		return false, err
	}
	if err := m.dropPeers(ctx, nil); err != nil || !m.ledger.Enabled || m.info.Mode == ceph.MirrorDisabled {
		return err == nil, err
	}
	if peer, found := sliceutil.Find(m.info.Peers, func(p ceph.MirrorPeer) bool { return p.Direction != ceph.MirrorSend }); found {
		m.warn(ReasonKept, "pool %s stays mirrored for its peer %s, which the spec did not add; to remove that, run: "+
			"corvid rbd mirror pool peer remove %[1]s %[3]s", m.Pool, peer.Site, peer.UUID)
		return false, nil
	}
	// Ceph added these by itself, and will not disable a pool that has any.
	for _, peer := range m.info.Peers {
		if err := guard.RemoveMirrorPeer(ctx, m.Cluster, m.obj, peer); err != nil {
			return false, err
		}
	}
	m.Log.WithField("pool", m.Pool).Info("Disabling mirroring")
	err = guard.StopMirroring(ctx, m.Cluster, m.ImageSpace, ceph.MirrorDisabled)
	return err == nil, err
}

// ForgetPool removes what the mons keep of the mirroring of a pool that has been deleted: its peers' keys, and the ledger.
func ForgetPool(ctx context.Context, c *pass.Cluster, poolID int) error {
	l, err := loadLedger(ctx, c, poolID, "")
	if err != nil {
		return err
	}
	for _, peer := range l.Peers {
		if err := c.Ceph.ConfigKeyRemove(ctx, ceph.MirrorPeerKey(poolID, peer.UUID)); err != nil {
			return err
		}
	}
	return l.remove(ctx, c)
}
