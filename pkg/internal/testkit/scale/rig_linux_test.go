package scale

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	patience = 2 * time.Hour
	// stillness is how long the operator must write nothing to count as settled.
	stillness  = 10 * time.Second
	monTimeout = 10 * time.Second
	// The operator's limit on API calls a second, and none.
	usualCallRate, anyCallRate = 200, -1
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// scaled returns a full size times CORVID_SCALE, and no less than least.
func scaled(b *testing.B, full, least int) int {
	text := os.Getenv("CORVID_SCALE")
	if text == "" {
		b.Skip("heavy: set CORVID_SCALE to 1 for the full size, or to a fraction such as 0.1")
	}
	fraction, err := strconv.ParseFloat(text, 64)
	if err != nil || !(fraction > 0) {
		b.Fatalf("CORVID_SCALE=%q is not a number above 0", text)
	}
	return max(least, int(math.Round(fraction*float64(full))))
}

// rig is a Kubernetes with an operator.
type rig struct {
	*sim.World
	b         *testing.B
	nodes     []string
	questions *json.Encoder
	answers   *json.Decoder
}

func newRig(b *testing.B, nodes int) *rig {
	server := apitest.Start(b)
	server.Kubectl(b, "-n", sim.OperatorNamespace, "delete", "deployment", "corvid-operator")
	server.StartControllers(b)
	sets, err := kube.Connect(server.Admin)
	must(b, err)
	r := &rig{World: sim.Kubelets(b, sets), b: b}
	for i := range nodes {
		r.nodes = append(r.nodes, fmt.Sprint("n", i+1))
	}
	r.inParallel(nodes, func(i int) error { return r.addNode(r.nodes[i]) })
	r.startOperator(server.OperatorKubeconfig, usualCallRate)
	b.Cleanup(r.profile())
	return r
}

func (r *rig) startOperator(kubeconfig string, callRate int) {
	b := r.b
	socket := filepath.Join(b.TempDir(), "ceph")
	serveBridge(b, socket, r.Dialer())
	operator := exec.Command(sim.Must(os.Executable()), operatorMode, kubeconfig, socket, strconv.Itoa(callRate))
	if os.Getenv("CORVID_SIM_LOG") != "" {
		operator.Stderr = os.Stderr
	}
	in, err := operator.StdinPipe()
	must(b, err)
	out, err := operator.StdoutPipe()
	must(b, err)
	must(b, operator.Start())
	b.Cleanup(func() {
		must(b, in.Close())
		must(b, operator.Wait())
	})
	r.questions, r.answers = json.NewEncoder(in), json.NewDecoder(out)
}

// profile has the operator profiled until end is called, if CORVID_SCALE_PROFILE names a file.
func (r *rig) profile() (end func()) {
	path := os.Getenv("CORVID_SCALE_PROFILE")
	r.ask(question{StartProfile: path})
	return func() { r.ask(question{EndProfile: path}) }
}

func (r *rig) inParallel(n int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	must(r.b, group.Wait())
}

func (r *rig) addNode(name string) error {
	room := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("64"), corev1.ResourceMemory: resource.MustParse("256Gi"),
		corev1.ResourcePods: resource.MustParse("250"),
	}
	_, err := r.Kube.Nodes.Create(r.Ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}},
		Status: corev1.NodeStatus{
			Capacity: room, Allocatable: room,
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.100"}},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	})
	return err
}

func (r *rig) addNamespace(name string) error {
	_, err := r.Kube.Core.CoreV1().Namespaces().Create(r.Ctx, &corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: name},
	}, metav1.CreateOptions{})
	return err
}

// addCluster makes a cluster of three mons with guarded drains, and OSDs on all disks of its nodes.
func (r *rig) addCluster(namespace string, osdsPerNode int, nodes []string) {
	must(r.b, r.addNamespace(namespace))
	r.createCluster(namespace, sim.NewSpec(r.AddOSDDisks(osdsPerNode, nodes...)))
}

func (r *rig) createCluster(namespace string, spec cephv1.ClusterSpec) {
	spec.DataDirHostPath += "/" + namespace
	spec.DisruptionManagement.ManagePodBudgets = true
	spec.HealthCheck.DaemonHealth.Mon.Timeout = cephv1.Duration(monTimeout.String())
	_, err := r.Kube.Clusters.Create(r.Ctx, &cephv1.CephCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: namespace}, Spec: spec,
	})
	must(r.b, err)
}

func (r *rig) until(what string, holds func() (bool, string)) {
	r.b.Helper()
	for began, logged := time.Now(), time.Now(); ; time.Sleep(250 * time.Millisecond) {
		done, state := holds()
		if done {
			return
		}
		if time.Since(began) > patience || r.b.Failed() {
			r.b.Fatalf("it is still not so that %s: %s", what, state)
		}
		if time.Since(logged) > time.Minute {
			logged = time.Now()
			fmt.Printf("waiting until %s: %s\n", what, state)
		}
	}
}

// awaitReady returns the size of the largest status, once every cluster has its OSDs.
func (r *rig) awaitReady(osdsEach int) (statusBytes int) {
	r.until("all clusters are ready", func() (bool, string) {
		clusters, err := r.Kube.Clusters.ListLive(r.Ctx, "", nil)
		must(r.b, err)
		for _, c := range clusters {
			encoded, err := json.Marshal(c.Status)
			must(r.b, err)
			statusBytes = max(statusBytes, len(encoded))
			if c.Status.Phase != cephv1.PhaseReady || c.Status.Storage.Disks.OSDs != osdsEach {
				return false, c.Name + ": " + c.Status.Message
			}
		}
		return true, ""
	})
	return statusBytes
}

// settled returns the usage at the moment from which the operator has written nothing for a while.
func (r *rig) settled() usage {
	last, since := r.usage(false), time.Now()
	r.until("the operator is at rest", func() (bool, string) {
		if now := r.usage(false); now.Writes != last.Writes {
			last, since = now, time.Now()
		}
		return time.Since(since) >= stillness, fmt.Sprintf("%+v", last)
	})
	return last
}

func (r *rig) usage(collect bool) usage { return r.ask(question{Collect: collect}) }

func (r *rig) ask(q question) (u usage) {
	must(r.b, r.questions.Encode(q))
	must(r.b, r.answers.Decode(&u))
	return u
}

func (r *rig) report(prefix string, u usage) {
	r.b.ReportMetric(u.CPU.Seconds(), prefix+"cpu-s")
	r.b.ReportMetric(float64(u.Calls), prefix+"calls")
	r.b.ReportMetric(float64(u.Writes), prefix+"writes")
}
