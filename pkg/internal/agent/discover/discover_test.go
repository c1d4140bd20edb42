package discover

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/sirupsen/logrus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

func newReporter(node *disktest.Node, client *fake.Clientset) Reporter {
	log := logrus.New()
	log.SetOutput(io.Discard)
	return Reporter{
		Host: node.Host, ConfigMaps: client.CoreV1().ConfigMaps("ops"), Namespace: "ops", Node: "n1", Interval: time.Hour,
		Ignore: []*regexp.Regexp{regexp.MustCompile("^dm-")}, Log: log,
	}
}

func published(t *testing.T, r Reporter) []devicelist.Device {
	t.Helper()
	list, err := r.ConfigMaps.Get(t.Context(), "local-device-n1", metav1.GetOptions{})
	if err != nil {
		t.Fatal(err)
	}
	devices, err := devicelist.Decode(list)
	if err != nil {
		t.Fatal(err)
	}
	return devices
}

func TestReportDescribesDisksAndIsQuietAtRest(t *testing.T) {
	node, client := disktest.NewNode(t), fake.NewSimpleClientset()
	node.Add("sda", 8<<30)
	node.Write("sda", 512, []byte("EFI PART"))
	node.AddPartition("sda", "sda1", 1<<30)
	node.WriteFilesystem("sda1")
	node.Add("sdb", 8<<30)
	node.SetUdev("sdb", "S:disk/by-id/wwn-1\n")
	r := newReporter(node, client)
	for range 2 {
		if err := r.Report(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if writes := slices.DeleteFunc(client.Actions(), func(a clienttesting.Action) bool { return a.GetVerb() == "get" }); len(writes) != 1 {
		t.Errorf("two equal scans wrote %v", writes)
	}
	want := []devicelist.Device{
		{
			Name: "sda", KernelName: "sda", RealPath: "/dev/sda", Type: "disk", Size: 8 << 30, HasChildren: true,
			Partitions: []devicelist.Partition{{Name: "sda1", Size: 1 << 30, Filesystem: "ext4"}},
		},
		{Name: "sda1", KernelName: "sda1", RealPath: "/dev/sda1", Type: "part", Size: 1 << 30, Parent: "sda", Filesystem: "ext4"},
		{Name: "sdb", KernelName: "sdb", RealPath: "/dev/sdb", Type: "disk", Size: 8 << 30, DevLinks: "/dev/disk/by-id/wwn-1", Empty: true},
	}
	if diff := cmp.Diff(want, published(t, r)); diff != "" {
		t.Error(diff)
	}
}

func TestRunScansOnEventsFailuresAndTheInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		node, client, events := disktest.NewNode(t), fake.NewSimpleClientset(), make(chan string)
		refused := false
		client.PrependReactor("create", "configmaps", func(clienttesting.Action) (bool, runtime.Object, error) {
			first := !refused
			refused = true
			return first, nil, errors.New("the server is busy")
		})
		r := newReporter(node, client)
		go r.Run(t.Context(), events)
		expect := func(when string, wait time.Duration, disks int) []devicelist.Device {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			got := published(t, r)
			if len(got) != disks {
				t.Fatalf("%s: %d disks are listed, want %d", when, len(got), disks)
			}
			return got
		}
		expect("after a failed write", retry, 0)

		node.Add("sda", 8<<30)
		events <- "dm-0"
		expect("after an ignored event", time.Minute, 0)
		events <- "sda"
		expect("after an event", gather, 1)
		node.SetUdev("sda", "S:disk/by-id/late\n")
		if got := expect("at the second look", secondLook, 1); got[0].DevLinks != "/dev/disk/by-id/late" {
			t.Errorf("a link that came late is missing from %+v", got)
		}
		node.Add("sdb", 8<<30)
		expect("after the interval", r.Interval, 2)
	})
}
