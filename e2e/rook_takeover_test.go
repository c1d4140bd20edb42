package e2e

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// Two mgrs have Rook's sidecar, which needs Rook's roles.
const rookClusterValues = `
toolbox: {enabled: true}
cephClusterSpec:
  mon: {count: 1}
  mgr: {count: 2}
  dashboard: {enabled: false}
  crashCollector: {disable: true}
  logCollector: {enabled: false}
  resources: null
  cephConfig:
    global: {osd_pool_default_size: "1", osd_pool_default_pg_autoscale_mode: "off", osd_pool_default_pg_num: "8"}
cephBlockPools:
  - name: blocks
    spec: &pool {replicated: {size: 1, requireSafeReplicaSize: false}}
    storageClass: {enabled: false}
cephFileSystems:
  - name: files
    spec: {metadataPool: *pool, dataPools: [*pool], metadataServer: {activeCount: 1, activeStandby: true}}
    storageClass: {enabled: false}
cephObjectStores:
  - name: objects
    spec: {metadataPool: *pool, dataPool: *pool, gateway: {port: 80, instances: 1}}
    storageClass: {enabled: true, name: %s-buckets}
    ingress: {enabled: false}
    route: {enabled: false}`

const rookDaemons = "app in (rook-ceph-mon, rook-ceph-mgr, rook-ceph-osd, rook-ceph-mds, rook-ceph-rgw)"

var rookResources = []string{
	"cephblockpools/blocks", "cephfilesystems/files", "cephfilesystemsubvolumegroups/files-csi", "cephobjectstores/objects",
	"cephobjectstoreusers/writer",
}

// liveRook is a cluster that the real Rook makes, and an admin who follows docs/from-rook.md.
type liveRook struct {
	storageRig
	// home is the admin's working directory.
	home    string
	writers []*harness.Writer
	// leaving is what adopt last printed.
	leaving string
}

// TestLiveTakeoverOfRook goes on after a step that fails, if CORVID_E2E_KEEP gives time to finish that step by hand.
func TestLiveTakeoverOfRook(t *testing.T) {
	crds := harness.RookFile(t, "examples", "crds.yaml")
	lab := harness.New(t, harness.Options{Stock: true, NoOperator: true, Budget: 50 * time.Minute})
	r := &liveRook{storageRig: storageRig{lab, lab.Cluster(harness.Small)}, home: t.TempDir()}
	r.c.Spec.CephVersion.Image = lab.CephImageForRook()
	lab.OperatorImage = lab.Run("operator", lab.Namespace, os.Getenv("CORVID_E2E_BUILD"))
	lab.Must(errors.Join(os.Symlink(harness.Repo("manifests"), filepath.Join(r.home, "manifests")),
		os.Symlink(crds, filepath.Join(r.home, "crds.yaml")),
		os.Symlink(lab.Run("tool", "helm"), filepath.Join(r.home, "helm"))))

	for _, step := range []struct {
		name string
		run  func()
	}{
		{"Helm installs Rook", r.install},
		{"Rook makes the storage", r.awaitStorage},
		{"clients begin to write", r.startClients},
		{"corvid is installed beside Rook", r.installCorvid},
		{"corvid takes over", r.takeOver},
		{"corvid restarts every daemon", func() { r.shell("corvid restart -n rook-ceph all"); r.awaitPodsOf("corvid") }},
		{"the way back", r.goBack},
		{"corvid takes over again", func() { r.shell(r.documented("Take a cluster over")[1]); r.takeOver() }},
		{"Helm uninstalls Rook's operator", r.uninstall},
		{"Rook's pods and roles go", func() { r.shell(r.documented("Afterwards")[0]); r.awaitPodsOf("corvid"); r.failMgr() }},
		{"nothing was lost", r.checkClients},
	} {
		if !lab.Step(step.name, step.run) {
			if os.Getenv("CORVID_E2E_KEEP") == "" {
				return
			}
			lab.Keep()
		}
	}
}

// documented returns the blocks of commands under a heading of the page.
func (r *liveRook) documented(heading string) (blocks []string) {
	page, err := os.ReadFile(harness.Repo("docs", "from-rook.md"))
	r.Must(err)
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		r.T.Fatalf("the page has no commands under %q", heading)
	}
	return blocks
}

// try runs commands in the test's namespace and with its image, and types the cluster's name when it is asked.
func (r *liveRook) try(commands string) (string, error) {
	commands = strings.NewReplacer("-n rook-ceph ", "-n "+r.Namespace+" ", "-n rook-ceph\n", "-n "+r.Namespace+"\n",
		"registry.example.com/corvid:v0.1.0", r.OperatorImage).Replace(commands)
	ctx, cancel := context.WithTimeout(r.Ctx, 6*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", commands)
	shell.Dir, shell.Stdin, shell.WaitDelay = r.home, strings.NewReader(r.c.Name+"\n"), time.Second
	shell.Env = []string{
		"HOME=" + r.home, "KUBECONFIG=" + r.Kubeconfig(), "PATH=" + r.home + ":" + os.Getenv("CORVID_E2E_BUILD") + ":" + os.Getenv("PATH"),
	}
	out, err := shell.CombinedOutput()
	r.Logf("$ %s\n%s", strings.TrimSpace(commands), regexp.MustCompile(`(?m)^.* serverside-applied\n`).ReplaceAll(out, nil))
	return string(out), err
}

func (r *liveRook) shell(commands string) string {
	r.T.Helper()
	out, err := r.try(commands)
	r.Must(err)
	return out
}

func (r *liveRook) install() {
	r.InstallRook()
	r.HelmRooksChart("rook-ceph-cluster", r.imageAndDisks(), fmt.Sprintf(rookClusterValues, r.Namespace))
	r.Apply("{apiVersion: ceph.rook.io/v1, kind: CephObjectStoreUser, metadata: {name: writer}, spec: {store: objects}}")
	r.claim("early", "buckets", "generateBucketName: early")
}

// teachGatewayName stands in for the DNS that the lab lacks, in the hosts file of Rook's pod.
func (r *liveRook) teachGatewayName() error {
	const name = "rook-ceph-rgw-objects"
	service, err := r.Kube.CoreV1().Services(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
	if err != nil {
		return harness.IgnoreMissing(err)
	}
	for _, pod := range r.c.Pods("app=rook-ceph-operator") {
		file := r.HostPath(pod.Spec.NodeName, "/var/lib/kubelet/pods/"+string(pod.UID)+"/etc-hosts")
		if hosts, readErr := os.ReadFile(file); readErr == nil && !strings.Contains(string(hosts), name) {
			err = os.WriteFile(file, fmt.Appendf(hosts, "%s %s.%s.svc\n", service.Spec.ClusterIP, name, r.Namespace), 0o644)
		}
	}
	return err
}

func (r *liveRook) awaitPhase(resource, phase string) {
	r.T.Helper()
	plural, name, _ := strings.Cut(resource, "/")
	r.Eventually(resource+" is "+phase, 6*time.Minute, func() error {
		object, err := r.Dynamic.Resource(storageResource(plural)).Namespace(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
		if err = errors.Join(err, r.teachGatewayName()); err != nil {
			return err
		}
		if status, _ := object.Object["status"].(map[string]any); status["phase"] != phase {
			return fmt.Errorf("its status is %v", status)
		}
		return nil
	})
}

func (r *liveRook) awaitStorage() {
	for _, resource := range append([]string{"cephclusters/" + r.c.Name}, rookResources...) {
		r.awaitPhase(resource, "Ready")
	}
	r.awaitPhase("objectbucketclaims/early", "Bound")
	r.awaitPodsOf("Rook")
}

// awaitPodsOf waits until the mon, both mgrs, the OSD, both MDSs and the gateway are ready in pods that this operator built.
func (r *liveRook) awaitPodsOf(operator string) {
	r.T.Helper()
	r.Eventually("every daemon runs in a pod of "+operator, 8*time.Minute, func() error {
		pods, errs := r.c.Pods(rookDaemons), []error{r.teachGatewayName()}
		for _, pod := range pods {
			hasAgent := slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Image == r.OperatorImage })
			if !harness.PodReady(pod) || hasAgent != (operator == "corvid") {
				errs = append(errs, fmt.Errorf("%s is not ready, or is the other operator's", pod.Name))
			}
		}
		if len(pods) != 7 {
			errs = append(errs, fmt.Errorf("there are %d pods", len(pods)))
		}
		return errors.Join(errs...)
	})
}

func (r *liveRook) startClients() {
	client, bucket := r.claimed("early", nil)
	r.put(client, bucket, "from Rook")
	r.writers = []*harness.Writer{r.c.StartWriter(), r.c.StartRBDWriter("blocks"), r.c.StartS3Writer("objects", "writer")}
	r.clientsGoOn()
}

func (r *liveRook) clientsGoOn() {
	for _, writer := range r.writers {
		writer.WaitForWrite()
	}
}

func (r *liveRook) installCorvid() {
	r.SetSettings(map[string]string{"ROOK_CEPH_ALLOW_LOOP_DEVICES": "false"})
	steps := r.documented("Take a cluster over")
	r.shell(steps[0] + steps[1])
	r.Eventually("an Event says why corvid waits", 2*time.Minute, func() error {
		if r.Kubectl("get", "events", "--field-selector=reason=RookIsRunning", "-o", "name") == "" {
			return errors.New("there is none")
		}
		return nil
	})
	if status := r.shell("corvid status -n rook-ceph --all"); !strings.Contains(status, "RookIsRunning") {
		r.T.Error("corvid status does not say why it waits")
	}
	writers := r.Kubectl(append([]string{"get", "--show-managed-fields", "-o", "jsonpath={..manager}", "cephclusters/" + r.c.Name,
		"objectbucketclaims/early"}, rookResources...)...)
	// The phase tells nothing: Rook starts a pass when a ConfigMap of its settings' name changes, even in corvid's namespace.
	if strings.Contains(writers, "corvid") || !strings.Contains(writers, "rook") {
		r.T.Errorf("beside Rook, its resources were written by %s", writers)
	}
	// Rook allows loop devices, and corvid does not yet.
	out, err := r.try(steps[2])
	fix := regexp.MustCompile(`(?m)kubectl .*ROOK_CEPH_ALLOW_LOOP_DEVICES.*$`).FindString(out)
	if err == nil || fix == "" {
		r.T.Fatal("the dry run does not name the setting")
	}
	r.shell(fix)
}

// containers names every running container of the cluster's daemons.
func (r *liveRook) containers() map[string]string {
	ids := map[string]string{}
	for _, pod := range r.c.Pods("rook_cluster,!job-name") {
		for _, status := range pod.Status.ContainerStatuses {
			ids[pod.Name+"/"+status.Name] = status.ContainerID
		}
	}
	return ids
}

func (r *liveRook) takeOver() {
	steps, before := r.documented("Take a cluster over"), r.containers()
	r.shell(steps[2])
	r.leaving = r.shell(steps[3])
	r.ready(append(rookResources, "objectbucketclaims/early")...)
	r.c.WaitFor("every daemon is counted in Rook's pod", time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Phase == cephv1.PhaseReady && s.Rollout.OlderPods >= 7
	})
	r.c.WaitUntilSettled()
	r.shell("corvid status -n rook-ceph --all")
	if diff := cmp.Diff(before, r.containers()); diff != "" {
		r.T.Errorf("the takeover restarted daemons:\n%s", diff)
	}
	r.clientsGoOn()
}

func (r *liveRook) goBack() {
	r.claim("late", "buckets", "generateBucketName: late")
	r.ready("objectbucketclaims/late")
	client, bucket := r.claimed("late", nil)
	r.put(client, bucket, "from corvid")

	r.shell(r.documented("The way back")[0])
	r.awaitPodsOf("Rook")
	r.awaitStorage()
	// Only an operator at work gives a new claim its bucket.
	r.awaitPhase(r.claim("back", "buckets", "generateBucketName: back"), "Bound")
	r.clientsGoOn()
}

func (r *liveRook) uninstall() {
	operators := regexp.MustCompile(`rook-ceph-(operator|system|cmd-reporter|purge-osd|nvmeof|cluster-mgmt)|` +
		`objectstorage|sh\.helm|^jobs|^pods`)
	uids := func() map[string]string {
		found := map[string]string{}
		for name, object := range r.c.Objects() {
			if !operators.MatchString(name) {
				found[name] = string(object.GetUID())
			}
		}
		for _, crd := range r.CRDsOf(`ceph\.rook\.io|objectbucket\.io|csi\.ceph\.io`) {
			found[crd] = ""
		}
		return found
	}
	before, containers := uids(), r.containers()
	command := regexp.MustCompile(`helm uninstall .*`).FindString(r.leaving)
	if command == "" {
		r.T.Fatal("adopt has not said how to uninstall Rook")
	}
	r.shell(command)
	r.Kubectl("wait", "--for=delete", "--timeout=1m", "deployment/rook-ceph-operator", "serviceaccount/rook-ceph-system")
	r.c.WaitUntilSettled()
	after := uids()
	maps.DeleteFunc(before, func(name, uid string) bool { now, found := after[name]; return found && now == uid })
	if len(before) > 0 || !maps.Equal(containers, r.containers()) {
		r.T.Errorf("the uninstall took %v, and changed these containers: %s", before, cmp.Diff(containers, r.containers()))
	}

	// Rook's pods can still do their work, and start again.
	r.failMgr()
	r.Kubectl("delete", "pods", "--selector", "app=rook-ceph-osd", "--timeout=2m")
	r.awaitPodsOf("Rook")
	r.clientsGoOn()
}

// failMgr waits for the sidecar of the other mgr to label its pod.
func (r *liveRook) failMgr() {
	var failed string
	active := func() error {
		var mgrs struct {
			Name      string `json:"active_name"`
			Available bool
			Standbys  []struct{}
		}
		err, pods := r.c.Query(&mgrs, "mgr dump"), r.c.Pods("app=rook-ceph-mgr,mgr_role=active")
		settled := mgrs.Available && len(mgrs.Standbys) > 0 && mgrs.Name != failed
		if err != nil || !settled || len(pods) != 1 || pods[0].Labels["mgr"] != mgrs.Name {
			return errors.Join(err, fmt.Errorf("the mgrs are %+v, and %d pods are labelled active", mgrs, len(pods)))
		}
		failed = mgrs.Name
		return nil
	}
	r.Eventually("the active mgr is labelled", 2*time.Minute, active)
	r.Must(r.c.Query(nil, "mgr fail"))
	r.Eventually("the other mgr is labelled", 2*time.Minute, active)
}

func (r *liveRook) checkClients() {
	r.c.WaitReady()
	r.ready(append(rookResources, "objectbucketclaims/early", "objectbucketclaims/late", "objectbucketclaims/back")...)
	r.clientsGoOn()
	for _, writer := range r.writers {
		writer.StopAndCheck()
	}
	for claim, text := range map[string]string{"early": "from Rook", "late": "from corvid"} {
		r.expect("the object of claim "+claim, r.get(r.claimed(claim, nil)), text)
	}
	r.toolboxReachesCeph()
}
