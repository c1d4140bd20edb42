package harness

import (
	"fmt"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const diskGiB = 12

// Disk is a sparse loop disk that only its node can see.
type Disk struct {
	Node string
	Path string // such as /dev/loop7, the same on the node and for the test; empty while unplugged

	lab  *Lab
	name string
	gib  int
}

// AddDisk plugs a blank disk of 12 GiB into a node.
func (l *Lab) AddDisk(node string) *Disk {
	l.T.Helper()
	return l.AddDiskOf(diskGiB, node)
}

// AddDiskOf is AddDisk with a size.
func (l *Lab) AddDiskOf(gib int, node string) *Disk {
	l.T.Helper()
	l.disks++
	disk := &Disk{Node: node, lab: l, name: fmt.Sprint("d", l.disks), gib: gib}
	disk.Plug()
	return disk
}

// Name is the disk's kernel name.
func (d *Disk) Name() string { return filepath.Base(d.Path) }

// ByID is a link to the disk that survives a change of its kernel name.
func (d *Disk) ByID() string { return "/dev/disk/by-id/lab-" + d.lab.Namespace + "-" + d.name }

// File holds the disk's content. Change it only while the disk is unplugged, or else write to Path.
func (d *Disk) File() string {
	return filepath.Join(d.lab.ownerDir(d.lab.Namespace), d.Node+"."+d.name+".img")
}

// Plug attaches the disk, perhaps under a new name.
func (d *Disk) Plug() {
	d.lab.T.Helper()
	d.Path = d.lab.Run("disk", "add", d.lab.Namespace, d.Node, d.name, fmt.Sprint(d.gib, "G"))
}

// Unplug takes the disk out of its node's /dev. A process that has it open keeps it until it ends.
func (d *Disk) Unplug() {
	d.lab.T.Helper()
	d.lab.Run("disk", "remove", d.lab.Namespace, d.Node, d.name)
	d.Path = ""
}

// MoveTo plugs an unplugged disk into another node. Nothing may have it open.
func (d *Disk) MoveTo(node string) {
	d.lab.T.Helper()
	from := d.File()
	d.Node = node
	d.lab.Must(os.Rename(from, d.File()))
	d.Plug()
}

// SwapNames exchanges the kernel names of two disks of one node. Nothing may have them open.
func (d *Disk) SwapNames(other *Disk) {
	d.lab.T.Helper()
	d.lab.Run("disk", "swap", d.lab.Namespace, d.Node, d.name, other.name)
	d.Path, other.Path = other.Path, d.Path
}

// StorageClass names the class of the test's local volumes.
func (l *Lab) StorageClass() string { return l.Namespace }

// AddBlockVolume makes a local block PersistentVolume on a new disk.
func (l *Lab) AddBlockVolume(node string) *Disk {
	l.T.Helper()
	disk := l.AddDisk(node)
	l.addVolume(node, disk.Path, corev1.PersistentVolumeBlock)
	return disk
}

// AddLinkedBlockVolume is AddBlockVolume as a static provisioner does it: the volume's path is a link outside /dev.
// It also returns the volume's name, and the link as the test sees it.
func (l *Lab) AddLinkedBlockVolume(node string) (disk *Disk, volume, link string) {
	l.T.Helper()
	disk = l.AddDisk(node)
	path := filepath.Join(l.HostDir("links"), disk.name)
	link = l.HostPath(node, path)
	l.Must(os.MkdirAll(filepath.Dir(link), 0o755))
	l.Must(os.Symlink(disk.ByID(), link))
	l.addVolume(node, path, corev1.PersistentVolumeBlock)
	return disk, fmt.Sprint(l.Namespace, "-", l.disks), link
}

// AddFilesystemVolume makes a local PersistentVolume on a new directory, and returns its path on the node.
func (l *Lab) AddFilesystemVolume(node string) string {
	l.T.Helper()
	l.disks++
	dir := l.HostDir(fmt.Sprint("volume-", l.disks))
	l.Must(os.MkdirAll(l.HostPath(node, dir), 0o755))
	l.addVolume(node, dir, corev1.PersistentVolumeFilesystem)
	return dir
}

func (l *Lab) addVolume(node, path string, mode corev1.PersistentVolumeMode) {
	l.T.Helper()
	classes := l.Kube.StorageV1().StorageClasses()
	if _, err := classes.Get(l.Ctx, l.StorageClass(), metav1.GetOptions{}); err != nil {
		_, err = classes.Create(l.Ctx, &storagev1.StorageClass{
			ObjectMeta:        metav1.ObjectMeta{Name: l.StorageClass(), Labels: l.owned()},
			Provisioner:       "kubernetes.io/no-provisioner",
			VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
		}, metav1.CreateOptions{})
		l.Must(err)
	}
	onNode := corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{node}}
	_, err := l.Kube.CoreV1().PersistentVolumes().Create(l.Ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(l.Namespace, "-", l.disks), Labels: l.owned()},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName:       l.StorageClass(),
			VolumeMode:             &mode,
			AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Capacity:               corev1.ResourceList{corev1.ResourceStorage: *resource.NewQuantity(diskGiB<<30, resource.BinarySI)},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: path}},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
				NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{onNode}}},
			}},
		},
	}, metav1.CreateOptions{})
	l.Must(err)
}
