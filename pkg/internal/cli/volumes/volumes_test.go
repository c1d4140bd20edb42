package volumes

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
)

func TestWhatIsUnnamedAndWhatIsMissing(t *testing.T) {
	const snapshot, forgotten = "11111111-2222-3333-4444-555555555555", "99999999-2222-3333-4444-555555555555"
	stored := &inventory{began: time.Unix(100, 0), has: map[Stored]bool{}}
	left := []Stored{
		{Pool: "p", RadosNamespace: "tenant", Image: "db"}, {Pool: "p", Image: "csi-snap-" + forgotten},
		{Filesystem: "fs", Group: "csi", Subvolume: "old"},
	}
	for _, item := range append([]Stored{
		{Pool: "p", Image: "db"}, {Pool: "p", Image: "db-temp"}, {Pool: "p", Image: "csi-snap-" + snapshot},
		{Filesystem: "fs", Group: "csi", Subvolume: "files"},
	}, left...) {
		stored.add(item)
	}
	volume := func(name string, made int64, v csivolume.Volume) csivolume.Volume {
		v.PersistentVolume = &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.Unix(made, 0)}}
		v.Spec.CSI = &corev1.CSIPersistentVolumeSource{VolumeAttributes: map[string]string{"pool": "p"}}
		if v.Filesystem == "" {
			v.Image = ceph.ImageSpec{Pool: "p", Name: name}
		}
		return v
	}
	volumes := []csivolume.Volume{
		volume("db", 1, csivolume.Volume{}), volume("lost", 1, csivolume.Volume{}), volume("new", 100, csivolume.Volume{}),
		volume("files", 1, csivolume.Volume{Filesystem: "fs", Group: "csi", Subvolume: "files"}),
		volume("static", 1, csivolume.Volume{Filesystem: "fs", Path: "/home"}),
	}
	listing := compare(volumes, stored, map[string]bool{snapshot: true})
	if diff := cmp.Diff(left, listing.Unnamed); diff != "" {
		t.Errorf("unnamed (-want +got):\n%s", diff)
	}
	for _, row := range listing.Volumes {
		if row.Missing != (row.Volume == "lost") {
			t.Errorf("%s: missing is %t", row.Volume, row.Missing)
		}
	}
	if blind := compare(volumes, nil, nil); len(blind.Volumes) != len(volumes) || blind.Unnamed != nil || blind.Volumes[1].Missing {
		t.Errorf("without Ceph the listing is %+v", blind)
	}
}
