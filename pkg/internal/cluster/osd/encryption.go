package osd

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// A Job is only ever given a passphrase as it was read back from its store, so no byte is encrypted with one that is not kept.

// sealForLVM has the mons keep the passphrase, as ceph-volume does. It never replaces one.
func (p *preparer) sealForLVM(ctx context.Context, t *target, order osdjob.Format) ([]byte, error) {
	user, err := p.Ceph.AuthGet(ctx, ceph.OSDEntity(order.ID))
	if err != nil {
		return nil, err
	}
	if !order.Encrypt {
		return osdjob.Secrets{OSDKey: user.Key}.Seal(t.report.Recipient)
	}
	name := osdkey.MonKey(order.UUID)
	stored, err := p.Ceph.ConfigKeyGet(ctx, name)
	if ceph.IsNotFound(err) {
		if err = p.Ceph.ConfigKeySet(ctx, name, []byte(osdkey.New())); err == nil {
			stored, err = p.Ceph.ConfigKeyGet(ctx, name)
		}
	}
	if err != nil {
		return nil, err
	}
	lockbox, err := ensureLockbox(ctx, p.Cluster, order.UUID)
	if err != nil {
		return nil, err
	}
	return osdjob.Secrets{OSDKey: user.Key, Passphrase: string(stored), Lockbox: lockbox.Key}.Seal(t.report.Recipient)
}

func ensureLockbox(ctx context.Context, c *pass.Cluster, uuid string) (ceph.User, error) {
	if c.View == nil {
		return ceph.User{}, errors.New("the mons have yet to answer")
	}
	keyType := daemon.KeyType(c.Spec.Security.Cephx, c.View.Quorum.Ciphers.Preferred)
	return c.Ceph.EnsureUser(ctx, ceph.LockboxEntity(uuid), ceph.LockboxCaps(osdkey.MonKey(uuid)), keyType)
}

func (p *preparer) sealForClaim(ctx context.Context, t *target) ([]byte, error) {
	place, err := passphrase.Ensure(ctx, p.Cluster, t.claim)
	if err != nil {
		return nil, err
	}
	return p.sealFrom(ctx, t, place)
}

// sealFound makes no passphrase, since the claim is encrypted already.
func (p *preparer) sealFound(ctx context.Context, t *target) ([]byte, error) {
	place, err := p.findKey(ctx, t)
	if err != nil {
		return nil, err
	}
	return p.sealFrom(ctx, t, place)
}

func (p *preparer) sealFrom(ctx context.Context, t *target, place osdkey.Place) ([]byte, error) {
	stored, err := passphrase.Read(ctx, p.Cluster, place, t.claim)
	if err != nil {
		return nil, err
	}
	return osdjob.Secrets{Passphrase: stored}.Seal(t.report.Recipient)
}

func (s *snapshot) findKey(ctx context.Context, t *target) (osdkey.Place, error) {
	place, found, err := passphrase.Find(ctx, s.Cluster, t.claim)
	if !found && err == nil {
		err = passphrase.Missing(passphrase.Wanted(s.Spec), t.claim)
	}
	return place, err
}

// layoutOf is the layout of an OSD that was found on its devices.
func (s *snapshot) layoutOf(ctx context.Context, t *target, v decision) (l osdpod.Layout, err error) {
	l = osdpod.Layout{LVM: v.disk.IsOSDVolume(), Data: v.disk.Path(), DB: devicePath(v.db), WAL: devicePath(v.wal)}
	if l.Encrypted = l.LVM && v.disk.LV.Encrypted; !l.LVM && v.disk.LUKS != nil {
		l.Encrypted = true
		l.Key, err = s.findKey(ctx, t)
	}
	return l, err
}

// correctRooksLayouts puts what the disk and the mons say of Rook's OSDs on LVM in place of what a spec once asked.
func (s *snapshot) correctRooksLayouts(t *target) {
	for i, osd := range t.instances {
		if !osd.layout.LVM || osd.keepsRookPod || !osd.builtByRook() {
			continue
		}
		corrected := new(*osd)
		if d, found := s.holds(t, osd.uuid); found && d.IsOSDVolume() {
			corrected.layout.Encrypted, corrected.layout.Data = d.LV.Encrypted, d.Path()
			corrected.layout.DB = devicePath(t.survey().labelled(osd.uuid, disk.RoleDB))
		} else if s.keyrings.keyID(osd) != "" {
			corrected.layout.Encrypted = s.keyrings.hasLockbox(osd)
		}
		t.instances[i] = corrected
	}
}

// keyPlace is where the next pod of an OSD on claims gets its passphrase.
func (s *snapshot) keyPlace(osd *instance) osdkey.Place {
	if osd.deployment == nil {
		return osd.layout.Key
	}
	return passphrase.PlaceOf(osd.deployment, s.Spec)
}

// addLayers gives an OSD's pod what it needs to open its volumes, and returns the agent's flags for that.
func (s *snapshot) addLayers(pod *daemon.Pod, osd *instance) (flags []string) {
	if osd.layout.Encrypted {
		pod.Env(osdpod.EnvEncrypted, "true")
	}
	switch {
	case osd.layout.LVM: // the tags say whether it is encrypted, so the pod is ready for either
		pod.Env(osdpod.EnvMode, "lvm")
		mountLocks(pod)
		flags = []string{"--lvm=true"}
	case osd.layout.Encrypted:
		pod.Env(osdpod.EnvMode, "raw")
		allowMapping(pod)
		passphrase.Deliver(pod, s.keyPlace(osd), osd.claim)
		flags = []string{"--encrypted=true"}
	default:
		pod.Env(osdpod.EnvMode, "raw")
		return nil
	}
	pod.Mount(corev1.VolumeMount{Name: "volume-keys", MountPath: cephpod.VolumeKeyDir},
		corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}})
	return flags
}

func mountLocks(pod *daemon.Pod) {
	pod.MountHostPath("lvm-locks", cephpod.LVMLockDir, cephpod.LVMLockDir)
	pod.MountHostPath("luks-locks", cephpod.LUKSLockDir, cephpod.LUKSLockDir)
}

// allowMapping lets a pod on claims use device-mapper, which no lesser privilege does.
func allowMapping(pod *daemon.Pod) {
	pod.Main().SecurityContext.Privileged = new(true)
	pod.MountHostPath("luks-locks", cephpod.LUKSLockDir, cephpod.LUKSLockDir)
}

// choiceOf returns what the spec now says of an OSD's data device, if it selects that.
func (s *snapshot) choiceOf(t *target, osd *instance) (choice, bool) {
	if !t.named || s.purged(osd) {
		return choice{}, false
	}
	if t.claim != "" {
		return choice{config: t.selection.Config}, t.group != nil && t.group.counted
	}
	d, found := s.holds(t, osd.uuid)
	if !found {
		return choice{}, false
	}
	return t.selection.picks(d, t.disks(), s.filters)
}

// speaksOfEncryption spares most clusters a look at each OSD's disk.
func (s selection) speaksOfEncryption() bool {
	for _, device := range s.Devices {
		if device.Config[keyEncrypted] != "" {
			return true
		}
	}
	return s.Config[keyEncrypted] != ""
}

func asksForEncryption(node cephv1.StorageNode) bool {
	return config(node.Config).encrypted() ||
		slices.ContainsFunc(node.Devices, func(device cephv1.Device) bool { return config(device.Config).encrypted() })
}

func reportPlain(s *snapshot, targets []*target) (report pass.Report) {
	var plain []string
	for _, osd := range instancesOf(targets) {
		if t := s.targetOf(osd); !osd.layout.Encrypted && s.active(osd) && t.selection.speaksOfEncryption() {
			if c, selected := s.choiceOf(t, osd); selected && c.config.encrypted() {
				plain = append(plain, osd.String())
			}
		}
	}
	if len(plain) == 0 {
		return report
	}
	return report.Warn(ReasonNotEncrypted, "the spec asks for encryption, and these OSDs are plain: %s. They run on; "+
		"to encrypt them one at a time, set spec.storage.migration.confirmation", pass.Some(plain))
}

// Mismatched lists the OSDs whose encryption or store, as far as each is asked for, is not the spec's, and that could be made anew
// as it says. A spec that is silent about a host's encryption does not ask for its end.
func (o *Orchestrator) Mismatched(ctx context.Context, c *pass.Cluster, encryption, store bool) (ids []int, err error) {
	s, err := takeSnapshot(ctx, c, &o.cache)
	if err != nil {
		return nil, err
	}
	for _, osd := range s.instances {
		t := s.targetOf(osd)
		chosen, selected := s.choiceOf(t, osd)
		if !selected || kube.Paused(osd.deployment) {
			continue
		}
		due := store && osd.store != osdpod.Bluestore && t.refusal == ""
		if chosen.config.encrypted() != osd.layout.Encrypted {
			due = encryption && (t.claim != "" || chosen.config[keyEncrypted] != "")
		}
		if due && s.canRebuild(t, osd, chosen) {
			ids = append(ids, osd.id)
		}
	}
	return ids, nil
}

// canRebuild decides about the target as it would be with the OSD's devices erased.
func (s *snapshot) canRebuild(t *target, osd *instance, chosen choice) bool {
	if t.broken != nil || t.unfit != "" || !t.exists() {
		return false
	}
	after := t.survey()
	if t.claim != "" {
		return after.whyNoOSD(chosen) == "" && !osd.layout.LVM
	}
	after.disks = withoutOSD(after.disks, osd.uuid)
	decisions, _ := s.decide(after) // a bad filter is reported by decideTarget
	return slices.ContainsFunc(decisions, func(v decision) bool { return v.action == format && v.disk.Name == chosen.disk.Name })
}

func withoutOSD(disks []disk.Disk, uuid string) (left []disk.Disk) {
	holdsIt := func(d disk.Disk) bool { return d.Label != nil && d.Label.UUID == uuid }
	for _, d := range disks {
		for _, volume := range disk.VolumesOn(d, disks) {
			if holdsIt(volume) && volume.MadeForOSD() {
				d.Group = new(*d.Group)
				d.Group.Volumes, d.Group.Free = d.Group.Volumes-1, d.Group.Free+volume.Size
			}
		}
		switch {
		case !holdsIt(d):
		case d.MadeForOSD():
			continue
		case d.LV != nil:
			d.Content, d.LV = disk.Content{}, &disk.LogicalVolume{UUID: d.LV.UUID, On: d.LV.On}
		default:
			d.Content = disk.Content{}
		}
		left = append(left, d)
	}
	return left
}
