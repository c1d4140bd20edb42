package takeover_test

import (
	"context"
	"encoding/json"
	"errors"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var tentacle = ceph.Version{Major: 20, Minor: 2, Patch: 4}

// nodes stands in for the controllers and kubelets that a bare API server lacks.
type nodes struct {
	kube *kube.Client
	ceph *cephtest.Cluster
	id   identity.Identity
	// running has the pod of each Deployment.
	running map[string]*corev1.Pod
	disks   map[string]*disktest.Node
	jobs    map[types.UID]bool
	agents  sync.WaitGroup
}

// startCeph makes the Ceph that the stored objects describe, and starts its daemons.
func startCeph(t *testing.T, client *kube.Client) *nodes {
	ctx := t.Context()
	n := &nodes{
		kube: client, ceph: cephtest.New(), id: sim.Must(identity.Load(ctx, client, namespace)),
		running: map[string]*corev1.Pod{}, disks: map[string]*disktest.Node{}, jobs: map[types.UID]bool{},
	}
	n.ceph.With(func(s *cephtest.State) {
		for _, secret := range sim.Must(client.Secrets.ListLive(ctx, namespace, nil)) {
			for _, user := range sim.Must(ceph.ParseKeyring(string(secret.Data["keyring"]))) {
				s.Users[user.Entity] = user
			}
		}
		for _, osd := range sim.Must(client.Deployments.ListLive(ctx, namespace, map[string]string{"app": "rook-ceph-osd"})) {
			entity := "osd." + osd.Labels["ceph-osd-id"]
			s.Users[entity] = ceph.User{Entity: entity, Key: n.id.Key, Caps: ceph.Caps{"mon": "allow profile osd"}}
			label := disk.Label{UUID: env(osd, "ROOK_OSD_UUID"), Role: disk.RoleData, Size: sim.DiskSize, FSID: n.id.FSID, Ready: true}
			label.ID = s.AddOSD(label.UUID)
			host, name := disktest.NewNode(t), path.Base(env(osd, "ROOK_BLOCK_PATH"))
			host.Add(name, sim.DiskSize)
			host.WriteLabel(name, label)
			n.disks[osd.Spec.Template.Spec.NodeSelector[corev1.LabelHostname]] = host
		}
	})
	sim.Must(0, n.step(ctx))
	return n
}

func env(d *appsv1.Deployment, name string) string {
	for _, v := range d.Spec.Template.Spec.Containers[0].Env {
		if v.Name == name {
			return v.Value
		}
	}
	return ""
}

func (n *nodes) run(ctx context.Context, t *testing.T) {
	defer n.agents.Wait()
	for ; ctx.Err() == nil; time.Sleep(time.Second) {
		if err := errors.Join(n.step(ctx), n.prepare(ctx, t)); err != nil && ctx.Err() == nil && !kube.IsStale(err) {
			t.Log(err)
		}
	}
}

// prepare runs the real agent for each new prepare Job.
func (n *nodes) prepare(ctx context.Context, t *testing.T) error {
	jobs, err := n.kube.Jobs.ListLive(ctx, namespace, map[string]string{"app": "rook-ceph-osd-prepare"})
	for _, job := range jobs {
		if n.jobs[job.UID] {
			continue
		}
		n.jobs[job.UID] = true
		process := sim.Process{Pod: &corev1.Pod{Spec: job.Spec.Template.Spec}}
		node := job.Spec.Template.Spec.NodeSelector[corev1.LabelHostname]
		preparer := osdagent.Preparer{
			ConfigMaps: n.kube.Core.CoreV1().ConfigMaps(namespace), ConfigMap: process.Flag("configmap"), Attempt: process.Flag("attempt"),
			Node: node, Host: n.disks[node].Host, Log: logrus.New(),
			Tool: func(_ context.Context, tool string, _ ...string) error {
				t.Errorf("the takeover ran %s on %s", tool, node)
				return errors.ErrUnsupported
			},
		}
		n.agents.Go(func() {
			if err := preparer.Run(ctx); err != nil {
				t.Log(err)
			}
		})
	}
	return err
}

func (n *nodes) step(ctx context.Context) error {
	deployments, err := n.kube.Deployments.ListLive(ctx, namespace, nil)
	for _, d := range deployments {
		if err == nil {
			err = n.deploy(ctx, d)
		}
	}
	if err != nil {
		return err
	}
	inspector, found, err := n.kube.Pods.Live(ctx, namespace, image.PodName)
	if !found {
		return err
	}
	report := sim.Must(json.Marshal(cephpod.ImageReport{
		Format: 1, Version: cephtest.Banner(tentacle), UID: 167, GID: 167, HasExporter: true,
	}))
	return n.setState(ctx, inspector, corev1.PodSucceeded,
		corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Message: string(report)}})
}

func (n *nodes) deploy(ctx context.Context, d *appsv1.Deployment) error {
	name := d.Name + "-" + kube.Hash(d.Spec.Template)[:8]
	if old := n.running[d.Name]; old == nil || old.Name != name {
		if old != nil {
			if err := n.kube.Pods.ForceDelete(ctx, old); err != nil {
				return err
			}
		}
		pod := &corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec}
		pod.Namespace, pod.Name, pod.Spec.NodeName = namespace, name, pod.Spec.NodeSelector[corev1.LabelHostname]
		if pod.Spec.NodeName == "" {
			pod.Spec.NodeName = "n1"
		}
		pod, err := n.kube.Pods.Create(ctx, pod)
		if err != nil {
			return err
		}
		n.running[d.Name] = pod
		if err := n.startDaemon(d); err != nil {
			return err
		}
	}
	if pod := n.running[d.Name]; pod.Status.Phase != corev1.PodRunning {
		if err := n.setState(ctx, pod, corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}); err != nil {
			return err
		}
		pod.Status.Phase = corev1.PodRunning
	}
	_, err := n.kube.Deployments.PatchStatus(ctx, d, func(d *appsv1.Deployment) {
		d.Status = appsv1.DeploymentStatus{
			ObservedGeneration: d.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
		}
	})
	return err
}

func (n *nodes) setState(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, state corev1.ContainerState) error {
	_, err := n.kube.Pods.PatchStatus(ctx, pod, func(pod *corev1.Pod) {
		main := pod.Spec.Containers[0]
		pod.Status.Phase, pod.Status.Conditions = phase, []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{
			{Name: main.Name, Image: main.Image, State: state, Ready: state.Running != nil},
		}
	})
	return err
}

func (n *nodes) startDaemon(d *appsv1.Deployment) error {
	kind, id := strings.TrimPrefix(d.Labels["app"], "rook-ceph-"), d.Labels["ceph_daemon_id"]
	switch kind {
	case "mon":
		start := cephtest.MonStart{
			Member: cephtest.Member{Name: id, Address: n.id.Endpoints.Mons[id]}, Version: tentacle, FSID: n.id.FSID,
			Keyring: ceph.Keyring{{Entity: ceph.MonEntity, Key: n.id.MonKey}},
		}
		return n.ceph.StartMon(start)
	case "mgr", "osd", "mds", "rgw":
		location := map[string]string{"root": "default", "host": d.Spec.Template.Spec.NodeSelector[corev1.LabelHostname]}
		n.ceph.Start(cephtest.Daemon{Type: kind, ID: id, Version: tentacle, Location: location})
	}
	return nil
}

func addNodes(ctx context.Context, client *kube.Client) {
	for _, name := range []string{"n1", "n2", "n3", "n4"} {
		sim.Must(client.Nodes.Create(ctx, &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}},
			Status: corev1.NodeStatus{
				Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "10.77.0.1" + name[1:]}},
				Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			},
		}))
	}
}
