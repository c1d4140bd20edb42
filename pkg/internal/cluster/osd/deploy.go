package osd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// deployer gives OSDs their Deployments, and keeps them.
type deployer struct{ *provisioner }

func (p deployer) deployAll(ctx context.Context, t *target) error {
	var errs []error
	for _, v := range t.decisions {
		if v.action != deploy || p.deployed[v.uuid] != nil {
			continue
		}
		if err := p.deploy(ctx, t, v); ceph.IsTimeout(err) {
			return err
		} else if err != nil {
			errs = append(errs, fmt.Errorf("start osd.%d: %w", v.disk.Label.ID, err))
		}
	}
	return errors.Join(errs...)
}

// deploy starts the OSD that a disk holds, whether it was made just now or long ago.
func (p deployer) deploy(ctx context.Context, t *target, v decision) error {
	v, err := p.withAbsentDevices(ctx, t, v)
	if err != nil {
		return err
	}
	osd, err := p.describe(ctx, t, v)
	if err != nil {
		return err
	}
	if err := p.deletePredecessor(ctx, osd); err != nil {
		return err
	}
	if err := p.keyrings.store(ctx, osd); err != nil {
		return err
	}
	d, err := p.daemon(ctx, t, osd)
	if err != nil {
		return err
	}
	if osd.deployment, err = rollout.Ensure(ctx, p.Cluster, d); err != nil {
		return err
	}
	if running, err := readInstance(osd.deployment); err != nil || running.uuid != osd.uuid {
		return fmt.Errorf("the Deployment %s belongs to another OSD: delete it", d.Name)
	}
	p.deployed[osd.uuid], p.instances, t.instances = osd, append(p.instances, osd), append(t.instances, osd)
	p.memory.starts.add(p.Cluster, fmt.Sprintf("%s on %s of %s", osd, v.disk.Name, t))
	return nil
}

// withAbsentDevices adds the metadata devices that an OSD last ran with and that the inspection did not find.
// Its pod then looks for them at each start, and says which one is missing.
func (p deployer) withAbsentDevices(ctx context.Context, t *target, v decision) (decision, error) {
	// What the mons know of a new OSD's id is about an earlier OSD. Tags name all the devices of an OSD on LVM.
	if neverBooted(p.inCeph[v.uuid]) || v.disk.IsOSDVolume() {
		return v, nil
	}
	db, wal, err := p.Ceph.OSDMetadataDevices(ctx, v.disk.Label.ID)
	if t.group != nil && db != "" {
		db = roleDB.device()
	}
	if t.group != nil && wal != "" {
		wal = roleWAL.device()
	}
	v.db, v.wal = cmp.Or(v.db, strings.TrimPrefix(db, "/dev/")), cmp.Or(v.wal, strings.TrimPrefix(wal, "/dev/"))
	return v, err
}

// describe gathers the facts that an OSD's Deployment will keep.
func (p deployer) describe(ctx context.Context, t *target, v decision) (*instance, error) {
	node, found, err := p.Kube.Nodes.Get(ctx, "", t.report.Node)
	if err != nil {
		return nil, err
	}
	osd := &instance{
		id: v.disk.Label.ID, uuid: v.uuid, host: t.host, own: t.own,
		class: v.config.classOf(v.disk), media: mediaOf(v.disk), store: osdpod.Bluestore,
	}
	if osd.layout, err = p.layoutOf(ctx, t, v); err != nil {
		return nil, err
	}
	if !found {
		node = &corev1.Node{}
		node.Name = t.report.Node
	}
	if _, set := v.config.number(keyWeight, maxWeight); set {
		osd.weight = v.config[keyWeight]
	}
	bucket := t.host
	if g := t.group; g != nil {
		osd.claim, osd.set, osd.volumes = t.claim, g.set.Name, g.used(v)
		if bucket = t.claim; g.set.Portable {
			osd.affinity = lowestTopology(node.Labels)
		} else {
			osd.host, bucket = p.Hostname(node), p.Hostname(node)
		}
	}
	osd.location = locate(p.Spec.Storage.Config[keyCrushRoot], bucket, node.Labels)
	return osd, p.keepPlace(ctx, osd)
}

// keepPlace gives an OSD that has run before its old place, whatever has become of the
// node's labels since, and wherever its volume was inspected this time.
func (p deployer) keepPlace(ctx context.Context, osd *instance) error {
	placed, err := p.Ceph.OSDLocation(ctx, osd.id)
	if err != nil || placed["host"] != osd.location["host"] || maps.Equal(placed, osd.location) {
		return err
	}
	if osd.location = placed; osd.host != "" {
		return nil
	}
	nodes, err := p.Kube.Nodes.List(ctx, "", nil)
	if home, found := sliceutil.Find(nodes, func(n *corev1.Node) bool {
		return maps.Equal(placed, locate(placed["root"], osd.claim, n.Labels))
	}); found {
		osd.affinity = lowestTopology(home.Labels)
	}
	return err
}

func devicePath(name string) string {
	if name == "" {
		return ""
	}
	return "/dev/" + name
}

// deletePredecessor deletes the Deployment of an earlier OSD with the same id. Ceph has just said that the id is
// the new OSD's, so the old one can never run again. Its disk is not touched.
func (p deployer) deletePredecessor(ctx context.Context, osd *instance) error {
	old, found := sliceutil.Find(p.instances, func(i *instance) bool { return i.id == osd.id })
	if !found {
		return nil
	}
	if kube.Paused(old.deployment) {
		return fmt.Errorf("the Deployment %s of an earlier %s has the label %s: delete it", old.deployment.Name, osd, kube.LabelPaused)
	}
	if err := guard.DeleteOSDDeployment(ctx, p.Cluster, old.deployment); err != nil {
		return err
	}
	p.forget(old)
	return nil
}

// keepDeployments takes over what Rook made, and restores a replica count, and a key Secret that is lost or damaged.
func (p deployer) keepDeployments(ctx context.Context) error {
	if p.memory.kept == nil {
		p.memory.kept = map[int]string{}
	}
	var errs []error
	for _, osd := range instancesOf(p.open()) {
		if p.cephReady() && p.active(osd) && !kube.Paused(osd.deployment) {
			if err := p.keep(ctx, p.targetOf(osd), osd); err != nil {
				p.hung = ceph.IsTimeout(err)
				errs = append(errs, fmt.Errorf("%s: %w", osd, err))
			}
		}
	}
	return firstFew(errs)
}

func (p deployer) keep(ctx context.Context, t *target, osd *instance) error {
	secret, version := p.keyrings.secrets[keyringName(osd.id)], osd.deployment.ResourceVersion
	if secret != nil {
		version += " " + secret.ResourceVersion
	}
	down := !p.inCeph[osd.uuid].Up
	if !down && p.memory.kept[osd.id] == version && (secret != nil || osd.keepsRookPod) {
		return nil
	}
	if down && osd.layout.LVM && osd.layout.Encrypted { // mons that were rebuilt from the OSDs have no lockbox users
		p.keyrings.sound.Delete(keyringName(osd.id))
	}
	d, err := p.daemon(ctx, t, osd)
	// Damage to the keyring changes the OSD's inputs or, if its Deployment was put back too, keeps it down.
	// So Ceph need not be asked about the others.
	if err == nil && !osd.keepsRookPod &&
		(down || secret == nil || !rollout.Adopted(osd.deployment) || !rollout.Current(d, osd.deployment)) {
		if err = p.keyrings.mend(ctx, osd); err == nil {
			d, err = p.daemon(ctx, t, osd)
		}
	}
	if err == nil {
		_, err = rollout.Keep(ctx, p.Cluster, d, osd.deployment)
	}
	if err == nil {
		p.memory.kept[osd.id] = version
	}
	return err
}
