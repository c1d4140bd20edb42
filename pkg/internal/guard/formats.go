package guard

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// readingLasts lets the orders for a thousand nodes share their readings of the OSD map and of all PersistentVolumes.
const readingLasts = 2 * time.Second

// Formats orders disks to be formatted. Make one for each pass, so that it reads later than the Jobs have reported.
type Formats struct {
	c       *pass.Cluster
	osds    reading[ceph.OSDMap]
	volumes reading[*nodeVolumes]
}

type reading[T any] struct {
	value T
	at    time.Time
}

func (r *reading[T]) get(read func() (T, error)) (T, error) {
	if time.Since(r.at) < readingLasts {
		return r.value, nil
	}
	value, err := read()
	if err == nil {
		r.value, r.at = value, time.Now()
	}
	return value, err
}

// NewFormats reads nothing yet.
func NewFormats(c *pass.Cluster) *Formats { return &Formats{c: c} }

// VolumesOn returns the PersistentVolumes that a node may show as devices.
func (f *Formats) VolumesOn(ctx context.Context, node *corev1.Node) ([]disk.Volume, error) {
	volumes, err := f.volumes.get(func() (*nodeVolumes, error) { return readNodeVolumes(ctx, f.c.Kube) })
	if err != nil {
		return nil, err
	}
	return volumes.on(node), nil
}

// Order writes a prepare Job's ConfigMap with orders, unless it has changed since it was read. node is nil for a Job on claims.
//
// Proof: no order has the UUID or the id of an OSD that has run, and none erases or reuses a device of one that Ceph has.
// What the disks hold only the Job can prove, in onhost.Formatter, and for that the orders go with the node's
// PersistentVolumes as they are now.
func (f *Formats) Order(ctx context.Context, cm *corev1.ConfigMap, node *corev1.Node, orders osdjob.Orders) (*corev1.ConfigMap, error) {
	allNew := func() (string, error) {
		osdMap, err := f.osds.get(func() (ceph.OSDMap, error) { return f.c.Ceph.OSDMap(ctx) })
		for _, order := range orders.Formats {
			for _, osd := range osdMap.OSDs {
				if (osd.UUID == order.UUID || osd.ID == order.ID) && osd.HasRun() && !osd.Destroyed() {
					return fmt.Sprintf("%s would become osd.%d, which has run already; delete that ConfigMap if it is an old copy",
						order.Data, osd.ID), nil
				}
			}
		}
		return "", err
	}
	if err := prove("order the formats in ConfigMap "+cm.Name, allNew, f.nobodyNeeds(ctx, orders)); err != nil {
		return nil, err
	}
	if node != nil {
		volumes, err := f.VolumesOn(ctx, node)
		if err == nil {
			err = osdjob.Put(cm, osdjob.VolumesKey, volumes)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := osdjob.Put(cm, osdjob.OrdersKey, orders); err != nil {
		return nil, err
	}
	return f.c.Kube.ConfigMaps.Update(ctx, cm)
}

// nobodyNeeds asks Ceph anew. For another cluster's device it also asks whether a CephCluster here is that cluster.
func (f *Formats) nobodyNeeds(ctx context.Context, orders osdjob.Orders) check {
	doomed := map[string]string{}
	for _, order := range orders.Erasures {
		doomed[order.UUID] = order.Disk
	}
	for _, order := range orders.Formats {
		doomed[order.Replaces] = order.DB
	}
	return func() (string, error) {
		if delete(doomed, ""); len(doomed) == 0 && len(orders.Erasures) == 0 {
			return "", nil
		}
		if objection, err := ownsCeph(ctx, f.c)(); objection != "" || err != nil {
			return objection, err
		}
		osdMap, err := f.c.Ceph.OSDMap(ctx)
		if err != nil {
			return "", err
		}
		for _, osd := range osdMap.OSDs {
			if name, found := doomed[osd.UUID]; found && osd.HasRun() && !osd.Destroyed() {
				return fmt.Sprintf("%s is part of osd.%d, which Ceph still has; remove that first", name, osd.ID), nil
			}
		}
		return f.noClusterOwns(ctx, orders.Erasures)
	}
}

func (f *Formats) noClusterOwns(ctx context.Context, erasures []osdjob.Erase) (string, error) {
	if !slices.ContainsFunc(erasures, func(order osdjob.Erase) bool { return order.OtherCluster != "" }) {
		return "", nil
	}
	clusters, err := f.c.Kube.Clusters.ListLive(ctx, "", nil)
	for _, cluster := range clusters {
		for _, order := range erasures {
			if order.OtherCluster != "" && order.OtherCluster == cluster.Status.Ceph.FSID {
				return fmt.Sprintf("%s belongs to the cluster in namespace %s; exclude it", order.Disk, cluster.Namespace), nil
			}
		}
	}
	if namespace := Unidentified(clusters, f.c.Namespace); namespace != "" {
		return "the cluster in namespace " + namespace + " has yet to show its fsid; mend or delete it", nil
	}
	return "", err
}

// Unidentified returns the namespace of another cluster whose status has no fsid, as after a restore, or "". Any disk may be that one's.
func Unidentified(clusters []*cephv1.CephCluster, own string) string {
	for _, cluster := range clusters {
		if cluster.Namespace != own && cluster.Status.Ceph.FSID == "" && !cluster.Spec.External.Enable {
			return cluster.Namespace
		}
	}
	return ""
}
