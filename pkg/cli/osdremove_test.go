package cli

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
)

func osdOnN1(id int, osdUUID string) *appsv1.Deployment {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
		Namespace: testNamespace, Name: osdremoval.DeploymentName(id),
		Labels: map[string]string{"app": "rook-ceph-osd", "ceph-osd-id": strconv.Itoa(id)},
	}}
	d.Spec.Template.Spec = corev1.PodSpec{
		NodeSelector: map[string]string{corev1.LabelHostname: "n1"},
		Containers:   []corev1.Container{{Env: []corev1.EnvVar{{Name: "ROOK_OSD_UUID", Value: osdUUID}}}},
	}
	return d
}

func clusterSaying(kind cephv1.ConditionType, reason, message string) *cephv1.CephCluster {
	cluster := readyCluster()
	cluster.Status.Conditions = []cephv1.Condition{{Type: kind, Status: corev1.ConditionFalse, Reason: reason, Message: message}}
	return cluster
}

func (r *rig) clusterAnnotations() map[string]string {
	cluster, err := r.rook.CephV1().CephClusters(testNamespace).Get(r.t.Context(), "main", metav1.GetOptions{})
	if err != nil {
		r.t.Error(err)
		return nil
	}
	return cluster.Annotations
}

func TestOSDRemoveAsksFollowsAndCancels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, clusterSaying(osdremoval.Condition, "Removing", "osd.3 is out and draining"), osdOnN1(3, uuid.NewString()))
		deployments := r.core.AppsV1().Deployments(testNamespace)
		request := func() string {
			d, err := deployments.Get(t.Context(), "rook-ceph-osd-3", metav1.GetOptions{})
			if err != nil {
				t.Fatal(err)
			}
			return d.Annotations[osdremoval.RemoveAnnotation]
		}
		r.run("osd", "remove", "three").want(t, 1, "not an OSD's id")
		r.run("osd", "remove", "3", "--dry-run").want(t, 0, "purge it from Ceph")
		r.run("osd", "remove", "3").want(t, 1, "not confirmed")
		if writes := r.writes(); len(writes) > 0 {
			t.Fatalf("wrote %v without consent", writes)
		}
		r.run("osd", "remove", "osd.3", "--yes", "--timeout=5s").want(t, 1, "timed out after 5s: osd.3 is out and draining")
		if got := request(); got != "yes-really-remove-osd-3" {
			t.Fatalf("the request is %q", got)
		}
		r.run("osd", "remove", "3", "--cancel").want(t, 0)
		if got := request(); got != "" {
			t.Fatalf("the request is still %q", got)
		}

		r.run("osd", "remove", "3", "--yes", "--no-wait").want(t, 0, "has been asked for")
		time.AfterFunc(time.Minute, func() {
			if err := deployments.Delete(t.Context(), "rook-ceph-osd-3", metav1.DeleteOptions{}); err != nil {
				t.Error(err)
			}
		})
		r.run("osd", "remove", "3").want(t, 0, "osd.3 has been removed") // following again needs no consent
	})
}

func TestOSDRemoveSaysWhenTheDataHasNowhereToGo(t *testing.T) {
	r := newRig(t, clusterSaying(osdremoval.Condition, "NoRoom", "The data of osd.3 has nowhere to go"), osdOnN1(3, uuid.NewString()))
	r.run("osd", "remove", "3", "--yes").want(t, 1, "nowhere to go")
}

func TestOSDRemoveWithoutADeploymentNamesTheUUID(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cluster, target := cephtest.Running(t, cephtest.Shape{Hosts: 1, OSDsPerHost: 1})
		r := newRig(t, readyCluster())
		r.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return cluster.Dial(ctx, target) }
		r.run("osd", "remove", "5", "--yes").want(t, 1, "there is no osd.5")
		time.AfterFunc(time.Minute, func() {
			asked := r.clusterAnnotations()["corvid/remove-osd-0"]
			cluster.With(func(s *cephtest.State) {
				if asked != s.OSDMap.OSDs[0].UUID {
					t.Errorf("the request names %q", asked)
				}
				delete(s.OSDMap.OSDs, 0)
			})
		})
		r.run("osd", "remove", "0", "--yes").want(t, 0, "osd.0 has been removed")
		if left := r.clusterAnnotations(); len(left) > 0 {
			t.Errorf("annotations are left: %v", left)
		}
	})
}
