package bench

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const clientCount = 1000

// clients counts from when the operator is scaled up.
func (r run) clients() {
	r.settle()
	r.lab.StopOperator()
	api := r.lab.Corvid.CephV1().CephClients(r.lab.Namespace)
	r.inParallel(clientCount, func(meta metav1.ObjectMeta) error {
		client := &cephv1.CephClient{ObjectMeta: meta, Spec: cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}}}
		_, err := api.Create(r.lab.Ctx, client, metav1.CreateOptions{})
		return err
	})
	time.Sleep(3 * time.Second) // for the API server to finish with them

	calls, start := r.lab.RecordCalls(), time.Now()
	r.lab.ScaleOperator(1)
	r.lab.AwaitPhase(cephv1.SchemeGroupVersion.WithResource("cephclients"), string(cephv1.PhaseReady), clientCount)
	seconds := time.Since(start).Seconds()
	users := strings.Count(r.cluster.Ceph("auth", "ls"), "client.crowd-")
	if users != clientCount {
		r.lab.T.Fatalf("%d CephClients are Ready, and Ceph has %d of their users", clientCount, users)
	}
	r.record(clientsTime, seconds)
	r.save("clients-calls.txt", listCalls(calls()))
}
