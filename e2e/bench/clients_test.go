package bench

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const clientCount = 1000

// clients counts from when the operator is scaled up. It watches, since listing so many again and again would slow what is timed.
func (r run) clients() {
	r.settle()
	r.lab.StopOperator()
	api := r.lab.Corvid.CephV1().CephClients(r.lab.Namespace)
	r.inParallel(clientCount, func(meta metav1.ObjectMeta) error {
		client := &cephv1.CephClient{ObjectMeta: meta, Spec: cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}}}
		_, err := api.Create(r.lab.Ctx, client, metav1.CreateOptions{})
		return err
	})
	events, err := api.Watch(r.lab.Ctx, metav1.ListOptions{ResourceVersion: "0"})
	r.lab.Must(err)
	defer events.Stop()
	time.Sleep(3 * time.Second) // for the API server to finish with them

	calls, start, ready := r.lab.RecordCalls(), time.Now(), map[string]bool{}
	r.lab.ScaleOperator(1)
	for event := range events.ResultChan() {
		if client, ok := event.Object.(*cephv1.CephClient); ok && client.Status.Phase == cephv1.PhaseReady {
			ready[client.Name] = true
		}
		if len(ready) == clientCount {
			break
		}
	}
	seconds := time.Since(start).Seconds()
	users := strings.Count(r.cluster.Ceph("auth", "ls"), "client.crowd-")
	if len(ready) != clientCount || users != clientCount {
		r.lab.T.Fatalf("%d CephClients are Ready, and Ceph has %d of their users", len(ready), users)
	}
	r.record(clientsTime, seconds)
	r.save("clients-calls.txt", listCalls(calls()))
}
