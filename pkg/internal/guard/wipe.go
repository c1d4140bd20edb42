package guard

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// DiskWipe is an admin's wish to make one disk blank.
type DiskWipe struct {
	// FSID is the cluster's, and empty if that is not known.
	FSID string
	Kube *kube.Client
	Node *corev1.Node
	// Disks are the device and its partitions.
	Disks   []disk.Disk
	Connect func(context.Context) (*ceph.Client, error)
	// Confirm asks the admin. Wipe has the node's agent do it.
	Confirm func() (bool, error)
	Wipe    func() error
}

// WipeDisk reports whether the disk was wiped. Ceph is asked only about a disk that may be this cluster's, so that a
// leftover of an earlier cluster can be wiped while there is no quorum.
//
// Proof: Ceph knows no OSD on the disk and no bound PersistentVolume names it, both before the admin confirms and after.
// The agent proves that the disk is as it was seen, and that no process holds it.
func WipeDisk(ctx context.Context, w DiskWipe) (bool, error) {
	ours := slices.DeleteFunc(slices.Clone(w.Disks), func(d disk.Disk) bool {
		return d.Label == nil || d.Label.FSID != "" && w.FSID != "" && d.Label.FSID != w.FSID
	})
	proof := []check{noClaimIsOn(ctx, w)}
	if len(ours) > 0 {
		client, err := w.Connect(ctx)
		if err != nil {
			return false, fmt.Errorf("ask Ceph whether it needs the disk: %w", err)
		}
		defer client.Close()
		proof = append(proof, noOSDIsOn(ctx, client, ours))
	}
	act := "wipe " + w.Disks[0].Name
	if err := prove(act, proof...); err != nil {
		return false, err
	}
	if confirmed, err := w.Confirm(); !confirmed {
		return false, err
	}
	if err := prove(act, proof...); err != nil {
		return false, err
	}
	return true, w.Wipe()
}

// noClaimIsOn passes over a volume that has no claim, such as one whose OSD was removed and which is to be used again.
func noClaimIsOn(ctx context.Context, w DiskWipe) check {
	return func() (string, error) {
		volumes, err := readNodeVolumes(ctx, w.Kube)
		if err != nil {
			return "", err
		}
		for _, volume := range volumes.on(w.Node) {
			if claim := volumes.claims[volume.Name]; claim != "" && slices.ContainsFunc(w.Disks, volume.Names) {
				return fmt.Sprintf("it backs PersistentVolume %s of claim %s; delete that claim first", volume.Name, claim), nil
			}
		}
		return "", nil
	}
}

func noOSDIsOn(ctx context.Context, client *ceph.Client, disks []disk.Disk) check {
	return func() (string, error) {
		osdMap, err := client.OSDMap(ctx)
		if err != nil {
			return "", fmt.Errorf("ask Ceph whether it needs the disk: %w", err)
		}
		for _, osd := range osdMap.OSDs {
			for _, d := range disks {
				if osd.UUID == d.Label.UUID && !osd.Destroyed() {
					return fmt.Sprintf("%s belongs to osd.%d; remove that first, with `corvid osd remove %[2]d`", d.Name, osd.ID), nil
				}
			}
		}
		return "", nil
	}
}
