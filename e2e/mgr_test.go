package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const mgrLogLimit = 4 << 20

// TestMgrAndNodeDaemons goes through all that reaches a cluster from outside, on one bootstrap.
func TestMgrAndNodeDaemons(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 10 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Spec.CephVersion.Image = lab.Run("uncompiled", lab.Namespace, "20")
	c.Spec.Dashboard = cephv1.DashboardSpec{Enabled: true, SSL: true}
	c.Spec.Monitoring.MetricsDisabled = false
	c.Spec.CrashCollector = cephv1.CrashCollectorSpec{DaysToRetain: 30}
	c.Spec.LogCollector = cephv1.LogCollectorSpec{Enabled: true, MaxLogSize: resource.NewQuantity(mgrLogLimit, resource.BinarySI)}
	c.Create()
	c.WaitReady()
	c.WriteData()

	mgrCheckLogin(lab, c, "https", "")
	mgrCheckBytecode(lab, c)
	mgrCheckMetrics(lab)
	mgrCheckCSIUser(lab, c)
	mgrCheckLogRotation(lab, c)
	mgrCheckOptions(lab, c)
	mgrCheckCrashReport(lab, c)

	c.Edit(func(s *cephv1.ClusterSpec) {
		s.Dashboard = cephv1.DashboardSpec{Enabled: true, NoSSL: true, Port: 80, URLPrefix: "/ceph"}
		s.Mgr.Modules = []cephv1.MgrModule{
			{Name: "no-such-module", Enabled: true}, {Name: "pg_autoscaler", Enabled: true},
			{Name: "balancer", Enabled: true, Settings: cephv1.MgrModuleSettings{BalancerMode: "upmap-read"}},
		}
	})
	lab.Logf("%s", c.WaitForReason("ModuleRefused", time.Minute).Message)
	mgrCheckLogin(lab, c, "http", "/ceph")
	mgrWaitForOption(lab, c, "mgr", "mgr/balancer/mode", "upmap-read")
	c.CheckData()
}

// TestMgrFailover prints how long the Service takes to follow the active mgr.
func TestMgrFailover(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 2})
	c.Spec.Monitoring.MetricsDisabled = false
	c.Spec.Placement = map[string]cephv1.Placement{"mon": mgrPlacedOn(harness.HomeNode), "mgr": mgrPlacedOn("n1", "n2")}
	c.Create()
	c.WaitReady()

	lab.Logf("with the operator up, the Service followed a failover in %s", mgrTimeFailover(lab, c))
	lab.StopOperator()
	lab.Logf("with the operator down, the Service followed a failover in %s", mgrTimeFailover(lab, c))
	lab.StartOperator()

	lost := mgrWaitUntilSettled(lab, c)
	began := time.Now()
	lab.Cut(lost.Spec.NodeName)
	lab.Eventually("another mgr alone is labelled active", 3*time.Minute, func() error {
		labelled := c.Pods("app=rook-ceph-mgr,mgr_role=active")
		if len(labelled) != 1 || labelled[0].UID == lost.UID {
			return fmt.Errorf("%d pods are labelled active, or the lost one is", len(labelled))
		}
		return nil
	})
	lab.Logf("after the cut, one other pod was labelled active in %s", time.Since(began).Round(100*time.Millisecond))
	lab.Heal(lost.Spec.NodeName)
	mgrWaitUntilSettled(lab, c)
}

func mgrPlacedOn(nodes ...string) cephv1.Placement {
	return cephv1.Placement{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: nodes},
		}}},
	}}}
}

// mgrBackends lists the pods that the metrics Service sends traffic to.
func mgrBackends(lab *harness.Lab) (pods []string) {
	list, err := lab.Kube.DiscoveryV1().EndpointSlices(lab.Namespace).List(lab.Ctx,
		metav1.ListOptions{LabelSelector: "kubernetes.io/service-name=rook-ceph-mgr"})
	lab.Must(err)
	for _, slice := range list.Items {
		for _, endpoint := range slice.Endpoints {
			if ready := endpoint.Conditions.Ready; ready != nil && *ready {
				pods = append(pods, endpoint.TargetRef.Name)
			}
		}
	}
	return pods
}

// mgrWaitUntilSettled returns the active mgr's pod, once it alone serves and a standby is ready.
func mgrWaitUntilSettled(lab *harness.Lab, c *harness.Cluster) (active corev1.Pod) {
	lab.Eventually("the active mgr alone serves, beside a standby", 2*time.Minute, func() error {
		var stat struct {
			Available bool
			Active    string `json:"active_name"`
			Standbys  int    `json:"num_standby"`
		}
		if err := c.Query(&stat, "mgr stat"); err != nil {
			return err
		}
		pods := slices.DeleteFunc(c.Pods("app=rook-ceph-mgr"), func(p corev1.Pod) bool { return !harness.PodReady(p) })
		i := slices.IndexFunc(pods, func(p corev1.Pod) bool { return p.Labels["mgr"] == stat.Active })
		if backends := mgrBackends(lab); !stat.Available || stat.Standbys != 1 || len(pods) != 2 || i < 0 ||
			!slices.Equal(backends, []string{pods[i].Name}) {
			return fmt.Errorf("the map has %+v, %d pods are ready, and the Service has %v", stat, len(pods), backends)
		}
		active = pods[i]
		return nil
	})
	return active
}

func mgrTimeFailover(lab *harness.Lab, c *harness.Cluster) time.Duration {
	old := mgrWaitUntilSettled(lab, c)
	began := time.Now()
	lab.Must(c.Query(nil, "mgr fail"))
	for backends := mgrBackends(lab); len(backends) != 1 || backends[0] == old.Name; backends = mgrBackends(lab) {
		if time.Since(began) > time.Minute {
			lab.T.Fatalf("a minute after the failover the Service has %v", backends)
		}
		time.Sleep(50 * time.Millisecond)
	}
	took := time.Since(began).Round(10 * time.Millisecond)
	mgrWaitUntilSettled(lab, c)
	return took
}

// mgrCheckBytecode expects of a mgr whose image has no bytecode that it has kept both Python's and the modules'.
func mgrCheckBytecode(lab *harness.Lab, c *harness.Cluster) {
	kept := lab.Exec(c.Pods("app=rook-ceph-mgr")[0].Name, "mgr", "find", "/var/lib/ceph/mgr", "-name", "*.pyc")
	for _, source := range []string{"/json/decoder.", "/usr/share/ceph/mgr/mgr_module."} {
		if !strings.Contains(kept, source) {
			lab.T.Errorf("the mgr keeps no bytecode of %spy", source)
		}
	}
}

func mgrSecret(lab *harness.Lab, name string) map[string][]byte {
	secret, err := lab.Kube.CoreV1().Secrets(lab.Namespace).Get(lab.Ctx, name, metav1.GetOptions{})
	lab.Must(err)
	return secret.Data
}

// mgrRequest sends a request to a Service's first port: a POST if it has a body.
func mgrRequest(lab *harness.Lab, trust *tls.Config, scheme, name, path string, body []byte) (int, string, error) {
	service, err := lab.Kube.CoreV1().Services(lab.Namespace).Get(lab.Ctx, name, metav1.GetOptions{})
	if err != nil {
		return 0, "", err
	}
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	url := scheme + "://" + net.JoinHostPort(service.Spec.ClusterIP, fmt.Sprint(service.Spec.Ports[0].Port)) + path
	request, err := http.NewRequestWithContext(lab.Ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/vnd.ceph.api.v1.0+json")
	}
	client := http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return 0, "", err
	}
	reply, err := io.ReadAll(response.Body)
	return response.StatusCode, string(reply), errors.Join(err, response.Body.Close())
}

func mgrCheckLogin(lab *harness.Lab, c *harness.Cluster, scheme, prefix string) {
	const name = "rook-ceph-mgr-dashboard"
	c.WaitFor("the dashboard is settled", 3*time.Minute, func(s cephv1.ClusterStatus) bool {
		condition := cephv1.FindCondition(s.Conditions, "Dashboard")
		return condition != nil && condition.Status == corev1.ConditionTrue && condition.ObservedGeneration == s.ObservedGeneration
	})
	trust := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: name + "." + lab.Namespace + ".svc"}
	trust.RootCAs.AppendCertsFromPEM([]byte(c.Ceph("config-key", "get", "mgr/dashboard/crt")))
	login := func(password string, want int) error {
		body, err := json.Marshal(map[string]string{"username": "admin", "password": password})
		lab.Must(err)
		status, _, err := mgrRequest(lab, trust, scheme, name, prefix+"/api/auth", body)
		if err == nil && status != want {
			err = fmt.Errorf("the login gave status %d, want %d", status, want)
		}
		return err
	}
	password := string(mgrSecret(lab, "rook-ceph-dashboard-password")["password"])
	lab.Eventually("the Secret's password opens the dashboard over "+scheme, 2*time.Minute, func() error {
		return login(password, http.StatusCreated)
	})
	lab.Must(login("not the password", http.StatusBadRequest))
}

func mgrCheckMetrics(lab *harness.Lab) {
	lab.Eventually("the metrics Service returns ceph_health_status", 2*time.Minute, func() error {
		status, metrics, err := mgrRequest(lab, nil, "http", "rook-ceph-mgr", "/metrics", nil)
		if err == nil && !strings.Contains(metrics, "\nceph_health_status ") {
			err = fmt.Errorf("status %d with %.200q", status, metrics)
		}
		return err
	})
}

func mgrCheckCSIUser(lab *harness.Lab, c *harness.Cluster) {
	published, err := lab.Kube.CoreV1().ConfigMaps(lab.Namespace).Get(lab.Ctx, "rook-ceph-csi-config", metav1.GetOptions{})
	lab.Must(err)
	var clusters []struct{ Monitors []string }
	lab.Must(json.Unmarshal([]byte(published.Data["csi-cluster-config-json"]), &clusters))
	secret := mgrSecret(lab, "rook-csi-rbd-provisioner")
	var mons struct {
		Allowed []struct{ Name string } `json:"auth_allowed_ciphers"`
	}
	lab.Must(c.Query(&mons, "mon dump"))
	// Which types the cluster allows depends on this machine's kernel.
	if isAES := bytes.HasPrefix(secret["userKey"], []byte("AQ")); isAES != (len(mons.Allowed) == 2) {
		lab.T.Errorf("the mons allow %v, and the CSI key is of type aes: %t", mons.Allowed, isAES)
	}
	lab.Must(os.WriteFile(filepath.Join(c.ClientDir(), "csi.key"), secret["userKey"], 0o600))
	asDriver := []string{
		"--conf", "/dev/null", "--id", string(secret["userID"]), "--keyfile", "csi.key", "-m", strings.Join(clusters[0].Monitors, ","),
	}

	c.Tool("rbd", append(asDriver, "create", "--size", "16M", harness.DataPool+"/volume")...)
	if images := c.Tool("rbd", "ls", harness.DataPool); !strings.Contains(images, "volume") {
		lab.T.Errorf("the pool has the images %q", images)
	}
	if _, err := c.TryTool("ceph", append(asDriver, "auth", "ls")...); err == nil || !strings.Contains(err.Error(), "access denied") {
		lab.T.Errorf("auth ls with the CSI key gave %v, want a denial", err)
	}
	lab.Logf("the CSI provisioner made an image, and may not list keys")
}

func mgrCheckLogRotation(lab *harness.Lab, c *harness.Cluster) {
	mon := c.Pods("app=rook-ceph-mon")[0]
	log := lab.HostPath(mon.Spec.NodeName, filepath.Join(c.Spec.DataDirHostPath, c.Namespace, "log", "ceph-mon."+mon.Labels["mon"]+".log"))
	lab.Must(os.Truncate(log, mgrLogLimit+1))
	const mark = "after-the-rotation"
	lab.Eventually("the mon's log is rotated", time.Minute, func() error {
		_, err := os.Stat(log + ".1")
		return err
	})
	lab.Eventually("the mon writes to the new file", time.Minute, func() error {
		// A mon logs the commands that it is sent.
		lab.Must(c.Query(nil, "config rm", "who", "mds", "name", mark))
		text, err := os.ReadFile(log)
		if err == nil && (len(text) > mgrLogLimit || !bytes.Contains(text, []byte(mark))) {
			err = fmt.Errorf("it has %d bytes and lacks the mark", len(text))
		}
		return err
	})
}

func mgrWaitForOption(lab *harness.Lab, c *harness.Cluster, section, name, want string) {
	lab.Eventually(fmt.Sprintf("%s/%s is %q", section, name, want), time.Minute, func() error {
		var options []struct{ Section, Name, Value string }
		err, have := c.Query(&options, "config dump"), ""
		for _, option := range options {
			if option.Section == section && option.Name == name {
				have = option.Value
			}
		}
		if err == nil && have != want {
			err = fmt.Errorf("it is %q", have)
		}
		return err
	})
}

func mgrCheckOptions(lab *harness.Lab, c *harness.Cluster) {
	const reclaim = "auth_allow_insecure_global_id_reclaim"
	mgrWaitForOption(lab, c, "mon", reclaim, "false")
	lab.Must(c.Query(nil, "config set", "who", "mds", "name", "mds_max_purge_files", "value", "65"))
	c.Edit(func(s *cephv1.ClusterSpec) {
		s.CephConfig["global"][reclaim] = "true"
		s.CephConfig["mds"] = map[string]string{"mds cache memory limit": "2G", "mds_max_file_recover": "plenty"}
		s.HealthCheck.MuteHealthWarning = map[string]cephv1.MuteSpec{"POOL_NO_REDUNDANCY": {Policy: "mute"}}
		s.Storage.NearFullRatio = new(0.8)
	})
	if message := c.WaitForReason("ConfigRejected", time.Minute).Message; !strings.Contains(message, `mds_max_file_recover = "plenty"`) {
		lab.T.Errorf("status says %q", message)
	}
	mgrWaitForOption(lab, c, "mds", "mds_cache_memory_limit", "2147483648")
	mgrWaitForOption(lab, c, "mon", reclaim, "")
	c.Edit(func(s *cephv1.ClusterSpec) {
		delete(s.CephConfig, "mds")
		delete(s.CephConfig["global"], reclaim)
	})
	mgrWaitForOption(lab, c, "mon", reclaim, "false")
	mgrWaitForOption(lab, c, "mds", "mds_cache_memory_limit", "")
	mgrWaitForOption(lab, c, "mds", "mds_max_purge_files", "65")

	var health struct{ Mutes []struct{ Code string } }
	var osds struct {
		NearFull float32 `json:"nearfull_ratio"`
	}
	lab.Must(errors.Join(c.Query(&health, "health"), c.Query(&osds, "osd dump")))
	if !slices.Contains(health.Mutes, struct{ Code string }{"POOL_NO_REDUNDANCY"}) || osds.NearFull != 0.8 {
		lab.T.Errorf("Ceph has the mutes %v and the near-full ratio %g", health.Mutes, osds.NearFull)
	}
}

func mgrCheckCrashReport(lab *harness.Lab, c *harness.Cluster) {
	listed := func() error {
		type crash struct {
			Entity string `json:"entity_name"`
		}
		var crashes []crash
		err := c.Query(&crashes, "crash ls")
		if err == nil && !slices.Equal(crashes, []crash{{"osd.0"}}) {
			err = fmt.Errorf("it lists %v", crashes)
		}
		return err
	}
	lab.Signal(c.Pods("app=rook-ceph-osd")[0], syscall.SIGABRT)
	lab.Eventually("`ceph crash ls` shows the OSD's crash", 3*time.Minute, listed)

	lab.Kubectl("create", "job", "prune-now", "--from=cronjob/rook-ceph-crashcollector-pruner")
	lab.Kubectl("wait", "--for=condition=Complete", "job/prune-now", "--timeout=90s")
	lab.Must(listed())
}
