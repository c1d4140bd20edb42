package apitest_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/corvid-operator/corvid/pkg/internal/agent/mgragent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout/fit"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// TestARunningCluster shares one server and one bootstrap among its parts.
func TestARunningCluster(t *testing.T) {
	s := apitest.Start(t)
	admin := must(kube.Connect(s.Admin))
	r := rig{node: node{t: t, ctx: t.Context(), kube: admin.Core, ceph: cephtest.New()}, server: s, admin: admin}
	r.register()
	s.Kubectl(t, "create", "namespace", namespace)
	// Earlier releases made this binding.
	s.Kubectl(t, "create", "clusterrole", "corvid-mgr", "--verb=get,list,watch,patch", "--resource=pods")
	s.Kubectl(t, "-n", namespace, "create", "rolebinding", "corvid-mgr", "--clusterrole=corvid-mgr",
		"--serviceaccount="+namespace+":"+daemon.MgrAccount)
	s.Kubectl(t, "-n", namespace, "label", "rolebinding", "corvid-mgr", kube.LabelCluster+"="+namespace)
	if out, err := s.TryKubectl(clusterManifest, "create", "-f", "-"); err != nil {
		t.Fatal(out)
	}
	stop := r.startOperator()
	r.settle()
	stop()
	testMgrAccount(r)
	testAdmission(r)
}

func testMgrAccount(r rig) {
	config := rest.CopyConfig(r.server.Admin)
	config.Impersonate.UserName = "system:serviceaccount:" + namespace + ":" + daemon.MgrAccount
	asMgr := must(kubernetes.NewForConfig(config))
	const osd, mgr = "rook-ceph-osd-0", "rook-ceph-mgr-a"
	r.server.Kubectl(r.t, "-n", namespace, "run", osd, "--image=ceph.invalid/ceph", "--restart=Never", "--labels=app=rook-ceph-osd")
	for _, other := range []string{osd, "rook-ceph-mon-a"} {
		patch := []byte(`{"metadata": {"labels": {"mgr_role": "active"}}}`)
		_, err := asMgr.CoreV1().Pods(namespace).Patch(r.ctx, other, types.MergePatchType, patch, metav1.PatchOptions{})
		if !apierrors.IsForbidden(err) {
			r.t.Errorf("a mgr's patch of pod %s gave %v", other, err)
		}
	}
	if _, err := asMgr.CoreV1().Pods(namespace).List(r.ctx, metav1.ListOptions{}); !apierrors.IsForbidden(err) {
		r.t.Errorf("a mgr's list of all pods gave %v", err)
	}

	ctx, cancel := context.WithCancel(r.ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	standby := func(context.Context) (mgrrole.Reading, error) { return mgrrole.Reading{}, nil }
	running.Go(func() { mgragent.Watcher{Pods: asMgr.CoreV1().Pods(namespace), Pod: mgr, Read: standby}.Run(ctx) })
	r.until("the sidecar has labelled its own pod", func() bool {
		return must(r.kube.CoreV1().Pods(namespace).Get(r.ctx, mgr, metav1.GetOptions{})).Labels[mgrrole.Label] == mgrrole.Standby
	})
}

// testAdmission judges new pods for the mon, whose running one requests half a CPU, with the operator's permissions.
func testAdmission(r rig) {
	c := &pass.Cluster{Namespace: namespace, Kube: kube.NewClient(must(kube.Connect(r.server.Operator)))}
	mon := must(r.kube.AppsV1().Deployments(namespace).Get(r.ctx, "rook-ceph-mon-a", metav1.GetOptions{}))
	obstacle := func(edit func(*corev1.PodSpec)) string {
		next := mon.Spec.Template.DeepCopy()
		edit(&next.Spec)
		return must(fit.New(c).Obstacle(r.ctx, fit.Change{Have: mon, Next: next}))
	}
	// Admission learns of new objects through caches of its own.
	expect := func(want string, edit func(*corev1.PodSpec)) {
		r.t.Helper()
		r.until("the obstacle is "+want, func() bool { return strings.Contains(obstacle(edit), want) })
	}
	cpus := func(count string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(count)}
	}
	request := func(count string) func(*corev1.PodSpec) {
		return func(pod *corev1.PodSpec) {
			pod.Containers[0].Resources = corev1.ResourceRequirements{Limits: cpus(count)}
		}
	}
	expect("no PriorityClass with name high", func(pod *corev1.PodSpec) { pod.PriorityClassName = "high" })
	expect("must be less than or equal to cpu limit", func(pod *corev1.PodSpec) { pod.Containers[0].Resources.Requests = cpus("2") })
	expect("Secret nonesuch", func(pod *corev1.PodSpec) {
		source := corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "nonesuch"}}
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "more", VolumeSource: source})
	})

	quotas := r.kube.CoreV1().ResourceQuotas(namespace)
	quota := must(quotas.Create(r.ctx, &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "tight"}, Spec: corev1.ResourceQuotaSpec{Hard: cpus("600m")},
	}, metav1.CreateOptions{}))
	quota.Status = corev1.ResourceQuotaStatus{Hard: cpus("600m"), Used: cpus("500m")}
	must(quotas.UpdateStatus(r.ctx, quota, metav1.UpdateOptions{}))
	r.until("the quota has no room for a second mon", func() bool {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "second"}, Spec: mon.Spec.Template.Spec}
		_, err := r.kube.CoreV1().Pods(namespace).Create(r.ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err != nil && strings.Contains(err.Error(), "exceeded quota")
	})
	if why := obstacle(request("600m")); why != "" {
		r.t.Errorf("the old pod was counted against the quota: %s", why)
	}
	expect("cpu to 700m, and ResourceQuota tight allows 600m", request("700m"))

	r.server.Kubectl(r.t, "label", "namespace", namespace, "pod-security.kubernetes.io/enforce=baseline")
	expect("pod-security.kubernetes.io/enforce=privileged", request("600m"))
}
