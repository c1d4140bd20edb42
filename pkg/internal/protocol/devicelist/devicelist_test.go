package devicelist

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

func TestConfigMapRoundTrip(t *testing.T) {
	sda := Device{Name: "sda", HasChildren: true, Partitions: []Partition{{Name: "sda1", Size: 4, Filesystem: "xfs"}}}
	sdb := Device{Name: "sdb", Size: 8, Empty: true}
	for _, node := range []string{"n1", strings.Repeat("a", 51), strings.Repeat("b", 200)} {
		cm, err := ConfigMap("ops", node, []Device{sdb, sda})
		if err != nil {
			t.Fatal(err)
		}
		problems := append(validation.IsDNS1123Label(cm.Name), validation.IsValidLabelValue(cm.Labels[nodeLabel])...)
		if len(problems) > 0 || Node(cm) != node {
			t.Errorf("node %s: read back as %s, problems %v", node, Node(cm), problems)
		}
		got, err := Decode(cm)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]Device{sda, sdb}, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestNoDevicesIsAnEmptyArray(t *testing.T) {
	cm, err := ConfigMap("ops", "n1", nil)
	if err != nil {
		t.Fatal(err)
	}
	if cm.Name != "local-device-n1" || cm.Data["devices"] != "[]" {
		t.Errorf("got %s with %v", cm.Name, cm.Data)
	}
}

func TestFingerprint(t *testing.T) {
	sda := Device{Name: "sda", Size: 8, Filesystem: "xfs", DevLinks: "/dev/disk/by-id/a /dev/disk/by-diskseq/1"}
	for name, tc := range map[string]struct {
		after   []Device
		changes bool
	}{
		"blank disk added":  {[]Device{sda, {Name: "sdb", Empty: true}}, true},
		"used disk added":   {[]Device{sda, {Name: "sdb", Filesystem: "ext4"}}, true},
		"disk wiped":        {[]Device{{Name: "sda", Size: 8, Empty: true, DevLinks: sda.DevLinks}}, true},
		"disk gone":         {nil, true},
		"link appears":      {[]Device{{Name: "sda", Size: 8, DevLinks: sda.DevLinks + " /dev/disk/by-path/p"}}, true},
		"USB stick":         {[]Device{sda, {Name: "sdc", Empty: true, DevLinks: "/dev/disk/by-id/usb-Stick"}}, false},
		"RBD volume mapped": {[]Device{sda, {Name: "rbd0", Empty: true}}, false},
		"reboot and mount": {
			[]Device{{Name: "sda", Size: 8, Mountpoint: "/x", DevLinks: "/dev/disk/by-diskseq/9 /dev/disk/by-id/a"}}, false,
		},
	} {
		if got := Fingerprint(tc.after) != Fingerprint([]Device{sda}); got != tc.changes {
			t.Errorf("%s: changed is %t, want %t", name, got, tc.changes)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`[{"name":"sda","size":1,"Partitions":null,"real-path":"/dev/sda","empty":true}]`)
	f.Add(`{"name":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		devices, err := Decode(&corev1.ConfigMap{Data: map[string]string{dataKey: text}})
		if err != nil {
			return
		}
		cm, err := ConfigMap("ops", "n1", devices)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(cm)
		if err != nil || Fingerprint(again) != Fingerprint(devices) {
			t.Errorf("%q does not survive a rewrite: %v", text, err)
		}
	})
}
