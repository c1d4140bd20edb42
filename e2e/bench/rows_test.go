package bench

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	mebibyte  = 1 << 20
	stillness = 15 * time.Second
	// writerPause lets the writer reach each of its pool's PGs several times a second.
	writerPause = 40 * time.Millisecond
)

func (r run) bootstrap() {
	pods := watchPods(r.lab)
	calls, before, start := r.lab.RecordCalls(), r.lab.OperatorUsage(), time.Now()
	r.cluster.Create()
	seconds := r.secondsUntil("the daemons are up", start, func() error {
		// A client whose mons refuse it takes half a core from what is being timed.
		if !pods.osdExists.Load() {
			return errors.New("there is no OSD's pod")
		}
		var s harness.CephStatus
		if err := r.cluster.Query(&s, "status"); err != nil {
			return err
		}
		pods.mark("mgr active", s.MgrMap.Available)
		pods.mark("4 OSDs up", s.OSDMap.Up == 4)
		if !s.MgrMap.Available || s.OSDMap.Up != 4 {
			return fmt.Errorf("status is %+v", s)
		}
		return nil
	})
	r.secondsUntil("the cluster is Ready", start, r.isReady)
	pods.mark("Ready", true)
	made := calls()
	r.record(bootstrapTime, seconds)
	r.record(bootstrapCPU, (r.lab.OperatorUsage().CPU - before.CPU).Seconds())
	r.record(bootstrapCalls, float64(len(made)))
	r.record(bootstrapWrites, float64(len(writes(made))))
	r.save("bootstrap.svg", pods.svg(start))
	r.save("bootstrap-calls.txt", listCalls(made))
}

func writes(calls []harness.Call) []harness.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c harness.Call) bool { return !c.IsWrite() })
}

func listCalls(calls []harness.Call) (text string) {
	for _, call := range calls {
		text += fmt.Sprintln(call.At.Format("15:04:05.000"), call.User.Username, call)
	}
	return text
}

func (r run) save(name, content string) {
	path := harness.Repo("bin", "bench", fmt.Sprintf("%s-%d-%s", r.subject, r.number, name))
	r.lab.Must(os.MkdirAll(harness.Repo("bin", "bench"), 0o755))
	r.lab.Must(os.WriteFile(path, []byte(content), 0o644))
	r.lab.Logf("wrote %s", path)
}

func (r run) settle() {
	r.cluster.WaitForCeph("Ceph is whole", 5*time.Minute, func(s harness.CephStatus) bool {
		return len(s.Quorum) == 3 && s.MgrMap.Available && s.MgrMap.Standbys == 1 && s.OSDMap.Up == 4 && s.PGMap.PGs > 0 && s.Clean()
	})
	r.secondsUntil("the cluster is Ready", time.Now(), r.isReady)
	r.cluster.WaitUntilSettled()
}

// isReady reads no more of status than every subject writes.
func (r run) isReady() error {
	if c := r.cluster.Get(); c.Status.Phase != cephv1.PhaseReady || c.Status.ObservedGeneration != c.Generation {
		return fmt.Errorf("status says: %s", c.Status.Message)
	}
	return nil
}

// awaitLastNews lets the bootstrap's aftermath, such as new health warnings, reach status.
func (r run) awaitLastNews() {
	version, since := "", time.Now()
	r.lab.Eventually("status is at rest", 3*time.Minute, func() error {
		if now := r.cluster.Get().ResourceVersion; now != version {
			version, since = now, time.Now()
		}
		if time.Since(since) < stillness {
			return fmt.Errorf("it was written %v ago", time.Since(since))
		}
		return nil
	})
}

func (r run) rest() {
	r.settle()
	r.awaitLastNews()
	calls, before := r.lab.RecordCalls(), r.lab.OperatorUsage()
	time.Sleep(120 * time.Second)
	after, made := r.lab.OperatorUsage(), calls()
	r.record(restCPU, (after.CPU - before.CPU).Seconds())
	r.record(restWrites, float64(len(writes(made))))
	r.record(restMemory, float64(after.Private)/mebibyte)
	r.record(peakMemory, float64(after.Peak)/mebibyte)
	r.save("rest-calls.txt", listCalls(made))
}

func (r run) mgrFailover() {
	r.settle()
	var mgrs struct{ Standbys []struct{ Name string } }
	r.lab.Must(r.cluster.Query(&mgrs, "mgr dump"))
	want := []string{r.cluster.Pods("app=rook-ceph-mgr,mgr=" + mgrs.Standbys[0].Name)[0].Status.PodIP}

	start := time.Now()
	r.lab.Must(r.cluster.Query(nil, "mgr fail"))
	r.record(mgrFailoverTime, r.secondsUntil("the Service follows", start, func() error {
		if got := r.backends("rook-ceph-mgr"); !slices.Equal(got, want) {
			return fmt.Errorf("its backends are %v, not %v", got, want)
		}
		return nil
	}))
}

func (r run) backends(service string) (addresses []string) {
	list, err := r.lab.Kube.DiscoveryV1().EndpointSlices(r.lab.Namespace).List(r.lab.Ctx,
		metav1.ListOptions{LabelSelector: discoveryv1.LabelServiceName + "=" + service})
	r.lab.Must(err)
	for _, slice := range list.Items {
		for _, endpoint := range slice.Endpoints {
			if ready := endpoint.Conditions.Ready; ready == nil || *ready {
				addresses = append(addresses, endpoint.Addresses...)
			}
		}
	}
	return addresses
}

func (r run) restartAll() {
	const annotation = "example.com/restarted"
	writer := r.cluster.StartWriterEvery(writerPause)
	r.settle()
	writer.WaitForWrite()
	writer.ForgetStalls()
	pods, calls, start := watchPods(r.lab), r.lab.RecordCalls(), time.Now()
	r.cluster.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Annotations = map[string]map[string]string{"all": {annotation: "yes"}}
	})
	r.record(restartTime, r.secondsUntil("all have restarted", start, func() error {
		if err := r.isReady(); err != nil {
			return err
		}
		for _, pod := range r.cluster.Pods("app in (rook-ceph-mon,rook-ceph-mgr,rook-ceph-osd)") {
			if pod.Annotations[annotation] == "" || !harness.PodReady(pod) {
				return fmt.Errorf("pod %s is old or not ready", pod.Name)
			}
		}
		var s harness.CephStatus
		if err := r.cluster.Query(&s, "status"); err != nil || (len(s.Quorum) == 3 && s.MgrMap.Available && s.OSDMap.Up == 4) {
			return err
		}
		return fmt.Errorf("status is %+v", s)
	}))
	r.save("restart.svg", pods.svg(start))
	r.save("restart-calls.txt", listCalls(calls()))
	r.settle() // the last OSD's return may stall a write too
	writes := writer.StopAndCheck()
	if writes.Failed > 0 {
		r.lab.T.Errorf("%d writes failed", writes.Failed)
	}
	r.record(restartStall, writes.LongestStall.Seconds())
}

func (r run) monFailover() {
	r.settle()
	mons := r.cluster.Pods("app=rook-ceph-mon")
	victim := mons[0]
	if victim.Spec.NodeName == harness.HomeNode {
		victim = mons[1]
	}
	start := time.Now()
	r.lab.Cut(victim.Spec.NodeName)
	r.record(monFailoverTime, r.secondsUntil("the mon is replaced", start, func() error {
		var s harness.CephStatus
		err := r.cluster.Query(&s, "status")
		if err != nil || (len(s.Quorum) == 3 && s.MonMap.Mons == 3 && !slices.Contains(s.Quorum, victim.Labels["mon"])) {
			return err
		}
		return fmt.Errorf("status is %+v", s)
	}))
	r.lab.Heal(victim.Spec.NodeName)
}
