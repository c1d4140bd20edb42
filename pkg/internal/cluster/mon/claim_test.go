package mon_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestAClaimThatCannotGrowHoldsUpNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, onClaims)
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Write && call.Resource == "persistentvolumeclaims" && call.Name == mon.ObjectName("a") {
				return apierrors.NewForbidden(corev1.Resource(call.Resource), call.Name, errors.New("the class does not support resizing"))
			}
			return nil
		}})
		r.Edit(func(s *cephv1.ClusterSpec) {
			s.Mon.VolumeClaimTemplate.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("20Gi")}
		})
		if message := r.WaitReason(mon.ReasonMonClaimNotGrown); !strings.Contains(message, "corvid mon failover a") {
			w.T.Errorf("the warning is %q", message)
		}
		w.Sleep(time.Minute)
		for id, want := range map[string]string{"a": "10Gi", "b": "20Gi", "c": "20Gi"} {
			equal(t, "size of "+id, get(r, r.Kube.Claims, mon.ObjectName(id)).Spec.Resources.Requests.Storage().String(), want)
		}
	})
}
