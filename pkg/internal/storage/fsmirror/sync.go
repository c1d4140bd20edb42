package fsmirror

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// Warnings about a filesystem's mirroring.
const (
	// ReasonPending means that part of a filesystem's mirroring is not set up yet, and is being retried.
	ReasonPending pass.Reason = "MirroringPending"
	// ReasonPeerRefused means that a peer's filesystem is the mirror of another, or itself mirrors to this one.
	ReasonPeerRefused pass.Reason = "PeerRefused"
	// ReasonNoDirectory means that a filesystem has a peer, and no directory to copy to it.
	ReasonNoDirectory pass.Reason = "NoMirroredDirectory"
	// ReasonScheduleInactive means that a snapshot schedule or a retention of a filesystem's spec is not in force.
	ReasonScheduleInactive pass.Reason = "ScheduleNotInForce"
)

const (
	mirroringModule = "mirroring"
	scheduleModule  = "snap_schedule"

	recheckPending = 5 * time.Second
	// No event announces a peer's Secret.
	recheckPeers = 15 * time.Second
)

// mirroring is one pass over the mirroring of one filesystem.
type mirroring struct {
	*storage.Pass
	obj *cephv1.CephFilesystem
	// spec is empty unless mirroring is enabled.
	spec         cephv1.FilesystemMirroringSpec
	fs           ceph.Filesystem
	metadataPool string
	owned        *owned
	// inherits is set while what the spec lists and Ceph has already counts as corvid's, since Rook made it.
	inherits bool
	// secrets names the Secret of each peer that has one, by UUID.
	secrets map[string]string
	changed bool
	report  pass.Report
}

// Sync brings a filesystem's mirroring into line with its spec, and fills in its status. The report has only warnings,
// since clients are served whatever becomes of the mirror.
func Sync(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystem, fs ceph.Filesystem, metadataPool string) pass.Report {
	m := &mirroring{Pass: p, obj: obj, fs: fs, metadataPool: metadataPool, secrets: map[string]string{}}
	if obj.Spec.Mirroring.Enabled {
		m.spec = obj.Spec.Mirroring
	}
	var err error
	if m.spec.Enabled || fs.Mirroring != nil || obj.Status.Info[infoToken] != "" {
		err = m.sync(ctx)
	}
	if err != nil {
		m.report = m.report.Warn(ReasonPending, "spec.mirroring is not carried out in full, and is being retried: %v", err).
			RetryIn(recheckPending)
	}
	m.check(ctx, err)
	mirrorcheck.SetCondition(&obj.Status.ResourceStatus, obj.Generation, m.spec.Enabled, m.report)
	return m.report
}

func (m *mirroring) sync(ctx context.Context) (err error) {
	if m.fs.Count(ceph.MDSActive) == 0 {
		return errors.New("no MDS is active")
	}
	if m.owned, err = loadOwned(ctx, m.Ceph, m.obj.Name); err != nil {
		return err
	}
	replaced := m.owned.stored != "" && m.owned.FilesystemID != m.fs.ID
	if replaced {
		if err := m.forget(ctx); err != nil {
			return err
		}
	}
	m.owned.FilesystemID = m.fs.ID
	_, underRook := storage.ReadyUnderRook(&m.obj.Status.ResourceStatus)
	// Rook's token shows that Rook mirrored. corvid's own looks the same, so its absence is stored before that is published.
	if underRook && (replaced || m.spec.Enabled && m.obj.Status.Info[infoToken] == "") {
		m.owned.Inherited = true
	}
	if err := m.save(ctx); err != nil {
		return err
	}
	m.inherits = underRook && m.spec.Enabled && !m.owned.Inherited
	if err := m.enable(ctx); err != nil {
		return err
	}
	if err := errors.Join(m.publishToken(ctx), m.syncPeers(ctx), m.syncSchedules(ctx)); err != nil {
		return err
	}
	if !m.spec.Enabled {
		return m.disable(ctx)
	}
	m.owned.Inherited = m.owned.Inherited || m.inherits
	return m.save(ctx)
}

func (m *mirroring) save(ctx context.Context) error { return m.owned.save(ctx, m.Ceph) }

func (m *mirroring) note(act, what string) {
	m.changed = true
	m.Log.WithField("filesystem", m.obj.Name).WithField("what", what).Info(act)
}

var errMgrsRestart = errors.New("the mgrs are restarting to load their modules")

// needModules never turns a module off, since other filesystems and people may use it.
func (m *mirroring) needModules(ctx context.Context, names ...string) (err error) {
	for _, name := range names {
		if slices.Contains(m.View.Mgr.Modules, name) {
			continue
		}
		if slices.ContainsFunc(m.Spec.Mgr.Modules, func(module cephv1.MgrModule) bool { return module.Name == name && !module.Enabled }) {
			return errors.New("it needs the mgr's module " + name + "; enable that in the CephCluster's spec.mgr.modules")
		}
		if err := m.Ceph.EnableModule(ctx, name, false); err != nil {
			return err
		}
		err = errMgrsRestart
	}
	return err
}

func (m *mirroring) enable(ctx context.Context) error {
	if !m.spec.Enabled {
		return nil
	}
	modules := []string{mirroringModule}
	if len(m.spec.SnapshotSchedules) > 0 {
		modules = append(modules, scheduleModule)
	}
	if err := m.needModules(ctx, modules...); err != nil {
		return err
	}
	if m.owned.Enabled = m.owned.Enabled || m.inherits || m.fs.Mirroring == nil; m.fs.Mirroring != nil {
		return nil
	}
	if err := m.save(ctx); err != nil {
		return err
	}
	m.note("Enabling mirroring", "")
	if err := m.Ceph.EnableFSMirroring(ctx, m.obj.Name); err != nil {
		return err
	}
	return m.refresh(ctx)
}

func (m *mirroring) refresh(ctx context.Context) error {
	fsMap, err := m.Ceph.FSMap(ctx)
	if fs, found := fsMap.Filesystem(m.obj.Name); found {
		m.fs = fs
	}
	return err
}

// peers lists those that Ceph has, by UUID.
func (m *mirroring) peers() map[string]ceph.FSPeer {
	peers := map[string]ceph.FSPeer{}
	if m.fs.Mirroring != nil {
		for uuid, peer := range m.fs.Mirroring.Peers {
			peers[uuid] = peer.Remote
		}
	}
	return peers
}

// disable follows the removal of corvid's peers. Any other peer makes the mirroring its owner's for good.
func (m *mirroring) disable(ctx context.Context) error {
	if m.owned.Enabled && m.fs.Mirroring != nil && len(m.peers()) == 0 {
		m.note("Disabling mirroring", "")
		if err := m.Ceph.DisableFSMirroring(ctx, m.obj.Name); err != nil {
			return err
		}
	}
	m.owned.Enabled = false
	if err := m.save(ctx); err != nil {
		return err
	}
	return m.withdrawToken(ctx)
}

// Forget follows the removal of a filesystem. It frees the peers for another, and takes back the keys and caps.
func Forget(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystem) (err error) {
	m := &mirroring{Pass: p, obj: obj}
	if m.owned, err = loadOwned(ctx, p.Ceph, obj.Name); err != nil {
		return err
	}
	if err := m.forget(ctx); err != nil {
		return err
	}
	return m.save(ctx)
}

// forget leaves the emptied record for the caller to save.
func (m *mirroring) forget(ctx context.Context) error {
	for _, uuid := range slices.Sorted(maps.Keys(m.owned.Peers)) {
		if err := m.dropPeer(ctx, uuid, nil); err != nil {
			return err
		}
	}
	if m.owned.Access {
		if err := m.revokeAccess(ctx); err != nil {
			return err
		}
	}
	*m.owned = owned{Version: ownedVersion, Peers: m.owned.Peers, key: m.owned.key, stored: m.owned.stored}
	return nil
}

// warnOnce is for a cause that both the set-up and the check may meet.
func (m *mirroring) warnOnce(report pass.Report) {
	for _, warning := range report.Warnings {
		if !slices.Contains(m.report.Warnings, warning) {
			m.report = m.report.Warn(warning.Reason, "%s", warning.Message)
		}
	}
}

func (m *mirroring) warnOfToken(secret string, err error) {
	m.report = m.report.Warn(mirrorcheck.ReasonBadToken, "Secret %s of spec.mirroring.peers is not used, since %v; "+
		"give its key token the value from the peer's Secret %s", secret, err, tokenSecret("FILESYSTEM")).RetryIn(recheckPeers)
}
