package apitest_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"
	authenticationv1 "k8s.io/api/authentication/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// asPod makes a pod on the node as a controller would, and returns a client with the token that its kubelet would give it.
func (r rig) asPod(namespace, owner string, spec corev1.PodSpec) typedcorev1.CoreV1Interface {
	spec.NodeName, spec.RestartPolicy = nodeName, corev1.RestartPolicyNever
	pod := must(r.kube.CoreV1().Pods(namespace).Create(r.ctx,
		&corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: owner + "-"}, Spec: spec}, metav1.CreateOptions{}))
	bound := &authenticationv1.BoundObjectReference{Kind: "Pod", APIVersion: "v1", Name: pod.Name}
	token := must(r.kube.CoreV1().ServiceAccounts(namespace).CreateToken(r.ctx, spec.ServiceAccountName, &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{BoundObjectRef: bound},
	}, metav1.CreateOptions{}))
	config := rest.AnonymousClientConfig(r.server.Admin)
	config.BearerToken = token.Status.Token
	return must(typedcorev1.NewForConfig(config))
}

// wantForbidden tries to set a key of a ConfigMap. It asks until the server has loaded the roles and the policies.
func (r rig) wantForbidden(as typedcorev1.CoreV1Interface, namespace, name, key, because string) {
	r.t.Helper()
	r.until("setting "+key+" of "+name+" is forbidden: "+because, func() bool {
		cm, err := r.kube.CoreV1().ConfigMaps(namespace).Get(r.ctx, name, metav1.GetOptions{})
		if err != nil {
			return false
		}
		cm.Data = kube.Merged(cm.Data, map[string]string{key: "changed"})
		_, err = as.ConfigMaps(namespace).Update(r.ctx, cm, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
		if err != nil && !strings.Contains(err.Error(), because) {
			r.t.Log(err)
		}
		return apierrors.IsForbidden(err) && strings.Contains(err.Error(), because)
	})
}

func TestPodsThatReadDisksWriteOnlyTheirOwnObjects(t *testing.T) {
	s := apitest.Start(t)
	admin := must(kube.Connect(s.Admin))
	r := rig{node: node{t: t, ctx: t.Context(), kube: admin.Core, ceph: cephtest.New()}, server: s, admin: admin}
	r.register()
	shelf := disktest.NewNode(t)
	shelf.Add("sdb", 2*disk.MinSize)
	t.Run("discovery", func(t *testing.T) { r := r; r.t = t; testDiscoveryRights(r, shelf) })
	t.Run("prepare Job", func(t *testing.T) { r := r; r.t = t; testPrepareRights(r, shelf) })
}

func testDiscoveryRights(r rig, shelf *disktest.Node) {
	const home, because = "corvid-system", "only the device list of its own node"
	as := r.asPod(home, "rook-discover", corev1.PodSpec{
		ServiceAccountName: "corvid-discover", Containers: []corev1.Container{{Name: "c", Image: "i"}},
	})
	for _, name := range []string{kube.SettingsName, "local-device-n2"} {
		r.server.Kubectl(r.t, "-n", home, "create", "configmap", name)
		r.wantForbidden(as, home, name, "devices", because)
	}
	other := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "other"}}
	if _, err := as.ConfigMaps(home).Create(r.ctx, other, metav1.CreateOptions{}); !apierrors.IsForbidden(err) {
		r.t.Errorf("making another ConfigMap gave %v", err)
	}
	reporter := discover.Reporter{Host: shelf.Host, ConfigMaps: as.ConfigMaps(home), Namespace: home, Node: nodeName, Log: logrus.New()}
	created := reporter.Report(r.ctx)
	shelf.Add("vda", disk.MinSize)
	if err := errors.Join(created, reporter.Report(r.ctx)); err != nil {
		r.t.Error(err)
	}
}

func testPrepareRights(r rig, shelf *disktest.Node) {
	s := r.server
	s.Kubectl(r.t, "create", "namespace", namespace)
	// What 7016358 left.
	s.Kubectl(r.t, "create", "clusterrole", "corvid-osd", "--verb=get,watch,update", "--resource=configmaps")
	s.Kubectl(r.t, "-n", namespace, "create", "rolebinding", "corvid-osd", "--clusterrole=corvid-osd",
		"--serviceaccount=rook-ceph:rook-ceph-osd")
	s.Kubectl(r.t, "-n", namespace, "label", "rolebinding", "corvid-osd", "rook_cluster="+namespace)
	storage := `  storage:
    nodes: [{name: n1, deviceFilter: ^sd}]
    storageClassDeviceSets:
      - {name: set, count: 1, volumeClaimTemplates: [{spec: {resources: {requests: {storage: 10Gi}}}}]}
`
	if out, err := s.TryKubectl(clusterManifest+storage, "create", "-f", "-"); err != nil {
		r.t.Fatal(out)
	}
	r.startOperator()
	var jobs []batchv1.Job
	r.until("the node and the claim have a Job each", func() bool {
		jobs = must(r.kube.BatchV1().Jobs(namespace).List(r.ctx, metav1.ListOptions{LabelSelector: "app=rook-ceph-osd-prepare"})).Items
		return len(jobs) == 2
	})
	flag := func(job batchv1.Job, name string) string {
		for _, arg := range job.Spec.Template.Spec.Containers[0].Args {
			if value, found := strings.CutPrefix(arg, "--"+name+"="); found {
				return value
			}
		}
		return ""
	}
	own, neighbour := jobs[0], jobs[1]
	as := r.asPod(namespace, own.Name, own.Spec.Template.Spec)
	r.wantForbidden(as, namespace, "rook-ceph-mon-endpoints", "data", "cannot update resource")
	r.wantForbidden(as, namespace, flag(neighbour, "configmap"), "report", "only to its own ConfigMap")
	r.wantForbidden(as, namespace, flag(own, "configmap"), "orders", "only its report")
	record := must(as.ConfigMaps(namespace).Get(r.ctx, flag(own, "configmap"), metav1.GetOptions{}))
	delete(record.Labels, "app")
	if _, err := as.ConfigMaps(namespace).Update(r.ctx, record, metav1.UpdateOptions{}); !apierrors.IsForbidden(err) {
		r.t.Errorf("dropping the label by which the policy applies gave %v", err)
	}

	done := make(chan error, 1)
	go func() {
		done <- osdagent.Preparer{
			ConfigMaps: as.ConfigMaps(namespace), ConfigMap: flag(own, "configmap"), Attempt: flag(own, "attempt"), Node: nodeName,
			Host: shelf.Host, Log: logrus.New(), Tool: func(context.Context, string, ...string) error {
				label := *shelf.InspectOne("sdb").Label
				label.Ready = true
				shelf.WriteLabel("sdb", label)
				return nil
			},
		}.Run(r.ctx)
	}()
	r.until("the Job has ended", func() bool { return len(done) > 0 })
	if err := <-done; err != nil {
		r.t.Fatal(err)
	}
	r.until("its OSD has a Deployment", func() bool {
		_, err := r.kube.AppsV1().Deployments(namespace).Get(r.ctx, "rook-ceph-osd-0", metav1.GetOptions{})
		return err == nil
	})
}
