package osd

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	metadatafake "k8s.io/client-go/metadata/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// settled is a cluster with five OSDs, a system disk and an unselected blank one on each node. Any call to its Ceph panics.
type settled struct {
	*pass.Cluster
	*Orchestrator
	tb       testing.TB
	api      *fake.Clientset
	metadata *metadatafake.FakeMetadataClient
}

func (s settled) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

type apiObject interface {
	metav1.Object
	runtime.Object
}

func (s settled) add(kind string, object apiObject) {
	object.SetResourceVersion("1")
	s.must(s.api.Tracker().Add(object))
	partial := meta.AsPartialObjectMetadata(object)
	partial.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: kind}
	s.must(s.metadata.Tracker().Add(partial))
}

func newSettled(tb testing.TB, nodes int) settled {
	scheme := metadatafake.NewTestScheme()
	s := settled{
		tb: tb, api: fake.NewSimpleClientset(), metadata: metadatafake.NewSimpleMetadataClient(scheme), Orchestrator: &Orchestrator{},
	}
	s.must(metav1.AddMetaToScheme(scheme))
	object := &cephv1.CephCluster{Spec: cephv1.ClusterSpec{CephVersion: cephv1.CephVersionSpec{Image: "ceph"}, DataDirHostPath: "/data"}}
	object.Spec.Storage = cephv1.StorageSpec{UseAllNodes: true, Selection: cephv1.Selection{DeviceFilter: "^sd"}}
	s.Cluster = &pass.Cluster{
		Namespace: "ns", Object: object, Spec: &object.Spec, Image: pass.Image{Name: "ceph"}, FSID: "ours",
		Ceph: ceph.NewClient(nil), View: &ceph.View{FSID: "ours"}, Settings: settings.Default(), Memory: &pass.Memory{},
		Log:  logrus.NewEntry(logrus.New()),
		Kube: kube.NewClient(kube.Clientsets{Core: s.api, Rook: rookfake.NewSimpleClientset(), Metadata: s.metadata}),
	}
	for i := range nodes {
		name := "n" + strconv.Itoa(i)
		s.add("Node", &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
		})
	}
	p, err := takeSnapshot(tb.Context(), s.Cluster, &snapshotCache{})
	s.must(err)
	for _, t := range p.targets {
		s.fill(p, t)
	}
	k := s.Kube
	for _, resource := range []kube.Watched{k.Nodes, k.Deployments, k.Jobs, k.Pods, k.Claims, k.Secrets, k.ConfigMaps, k.DeviceMaps} {
		<-resource.Watch(tb.Context(), "").Done()
	}
	_, err = s.Sync(tb.Context(), s.Cluster)
	s.must(err)
	s.api.ClearActions()
	return s
}

func (s settled) fill(p *snapshot, t *target) {
	system := blank("sda")
	system.Partitions = []string{"sda1"}
	t.report = &osdjob.Report{Disks: []disk.Disk{system, blank("vdb")}}
	for i := range 5 {
		id := len(s.View.OSDs.OSDs)
		d := labelled(fmt.Sprint("sd", i), osdLabel(fmt.Sprint("uuid-", id), id))
		t.report.Disks = append(t.report.Disks, d)
		s.View.OSDs.OSDs = append(s.View.OSDs.OSDs, ceph.OSD{ID: id, UUID: d.Label.UUID, Up: true})
		p.keyrings.secrets[keyringName(id)] = &corev1.Secret{}
		osd, err := p.daemon(s.tb.Context(), t, &instance{
			id: id, uuid: d.Label.UUID, host: t.host, store: osdpod.Bluestore, location: locate("", t.host, nil),
			layout: osdpod.Layout{Data: d.Path()},
		})
		s.must(err)
		deployment := osd.Deployment(s.Cluster)
		deployment.Annotations["corvid/inputs"] = osd.Inputs.Hash()
		s.add("Deployment", deployment)
		pod := &corev1.Pod{ObjectMeta: deployment.Spec.Template.ObjectMeta, Spec: deployment.Spec.Template.Spec}
		pod.Namespace, pod.Name = "ns", deployment.Name
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{
			{Name: pod.Spec.Containers[0].Name, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
		}
		s.add("Pod", pod)
		s.add("Secret", &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: keyringName(id), Labels: osd.Selector}})
	}
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: t.recordName(), Labels: withApp(RecordApp)}}
	s.must(osdjob.Put(cm, osdjob.ReportKey, *t.report))
	decisions, err := (&clusterFacts{fsid: "ours", filters: filters{}}).decide(t.survey())
	s.must(err)
	t.decisions, t.record = decisions, record{Host: t.host, Inspected: t.inputs(), Inputs: t.inputs()}
	t.outcomes = t.currentOutcomes()
	s.must(encodeState(cm, t.state))
	s.add("ConfigMap", cm)
}

func TestSettledPassMakesNoCallAndASmallStatus(t *testing.T) {
	s := newSettled(t, 40)
	report, err := s.Sync(t.Context(), s.Cluster)
	s.must(err)
	daemons, err := s.Daemons(t.Context(), s.Cluster)
	s.must(err)
	var status cephv1.ClusterStatus
	report.Status(&status)
	if disks := status.Storage.Disks; !report.IsDone() || len(daemons) != 200 || disks.OSDs != 200 ||
		disks.Skipped != 40 || len(disks.Problems) != maxProblems {
		t.Errorf("%s; %d daemons; %+v", report.Message, len(daemons), disks)
	}
	for _, call := range s.api.Actions() {
		if call.GetVerb() != "watch" {
			t.Errorf("a call was made: %v", call)
		}
	}
}

func TestPlanNamesOnlyWhatANewSpecWouldTouch(t *testing.T) {
	s := newSettled(t, 2)
	changes, err := s.Plan(t.Context(), s.Cluster)
	if err != nil || len(changes) > 0 {
		t.Errorf("a settled cluster plans %v (%v)", changes, err)
	}
	s.Spec.Storage.UseAllNodes = false
	s.Spec.Storage.Nodes = []cephv1.StorageNode{{Name: "n0"}, {Name: "n1", Selection: cephv1.Selection{DeviceFilter: "all"}}}
	changes, err = s.Plan(t.Context(), s.Cluster)
	if err != nil || len(changes) != 2 || changes[0].Action+" "+changes[0].Object != "inspect node n1" ||
		changes[1].Action+" "+changes[1].Object != "format n1:/dev/vdb" {
		t.Errorf("got %v (%v)", changes, err)
	}
}

func BenchmarkSettledPass5000OSDs(b *testing.B) {
	s := newSettled(b, 1000)
	b.Run("Sync", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Sync(b.Context(), s.Cluster)
			s.must(err)
		}
	})
	b.Run("Daemons", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Daemons(b.Context(), s.Cluster)
			s.must(err)
		}
	})
}
