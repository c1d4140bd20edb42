package chaos

import (
	"fmt"
	"slices"
	"syscall"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// listDisks selects the cluster's disks by their links, since a disk may return under another kernel name.
func (s *storm) listDisks(spec *cephv1.ClusterSpec) {
	spec.Storage.Nodes = nil
	for _, disk := range s.cluster.Disks {
		selection := cephv1.Selection{Devices: []cephv1.Device{{FullPath: disk.ByID()}}}
		spec.Storage.Nodes = append(spec.Storage.Nodes, cephv1.StorageNode{Name: disk.Node, Selection: selection})
	}
}

// pull takes a disk away, and returns its OSD's id. An open loop device goes on working, so the OSD is killed in place of an I/O error.
func (s *storm) pull(disk *harness.Disk) string {
	pods := s.cluster.Pods("app=rook-ceph-osd")
	pod := pods[slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Spec.NodeName == disk.Node })]
	disk.Unplug()
	s.lab.Signal(pod, syscall.SIGKILL)
	return pod.Labels["ceph-osd-id"]
}

func (s *storm) loseDisk() func() {
	disk, period := pick(s, s.cluster.Disks), s.seconds(10, 30)
	s.note("take the disk of %s away for at least %v", disk.Node, period)
	s.pull(disk)
	return s.after(period, disk.Plug)
}

// replaceDisk does what docs/osd-removal.md tells an admin to do about a dead disk.
func (s *storm) replaceDisk() func() {
	dead := pick(s, s.cluster.Disks)
	s.note("replace the disk of %s with a blank one, and remove its OSD", dead.Node)
	id := s.pull(dead)
	s.cluster.Disks[slices.Index(s.cluster.Disks, dead)] = s.lab.AddDisk(dead.Node)
	s.cluster.Edit(s.listDisks)
	s.lab.Kubectl("annotate", "deployment", "rook-ceph-osd-"+id, fmt.Sprint("corvid/remove=yes-really-remove-osd-", id))
	return nil
}
