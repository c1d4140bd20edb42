package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// The labels are those that the Prometheus Operator gives the targets of corvid's monitors.
const prometheusConfig = `
global: {scrape_interval: 2s, evaluation_interval: 2s}
rule_files: [%[1]q]
scrape_configs:
  - job_name: corvid-operator
    static_configs: [{targets: [%[2]q]}]
  - job_name: ceph
    static_configs: [{targets: [%[3]s], labels: {namespace: %[4]s, cluster: %[4]s}}]
`

// TestPrometheusScrapes has a real Prometheus answer the Grafana dashboard's queries, and evaluate the alerts.
func TestPrometheusScrapes(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 10 * time.Minute})
	c := lab.Cluster(harness.Small)
	services, exporter := []string{"rook-ceph-mgr"}, os.Getenv("CORVID_LAB_EXPORTER")
	if exporter != "" {
		c.Spec.CephVersion.Image = lab.Run("ceph-with", lab.Namespace, exporter)
		services = append(services, "rook-ceph-exporter")
	}
	c.Create()
	c.WaitReady()
	c.WriteData()
	prometheus := startPrometheus(lab, services)

	for _, query := range dashboardQueries(lab) {
		prometheus.waitForSeries(query)
	}
	// A pool with one copy makes Ceph warn.
	prometheus.waitForSeries(`ALERTS{alertname="CephHealthWarning"}`)
	prometheus.waitForSeries(`absent(ALERTS{alertname="CorvidOperatorDown"})`)
	prometheus.waitForSeries(`ceph_osd_op_w{ceph_daemon="osd.0"} > 0`)
}

func dashboardQueries(lab *harness.Lab) (queries []string) {
	text, err := os.ReadFile(harness.Repo("manifests", "grafana", "corvid.json"))
	lab.Must(err)
	var dashboard struct {
		Panels []struct {
			Title   string
			Targets []struct{ Expr string }
		}
	}
	lab.Must(json.Unmarshal(text, &dashboard))
	variables := strings.NewReplacer("$cluster", lab.Namespace, "$__rate_interval", "1m")
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, variables.Replace(target.Expr))
		}
	}
	if len(queries) == 0 {
		lab.T.Fatal("the dashboard has no query")
	}
	return queries
}

type prometheusServer struct {
	lab     *harness.Lab
	address string
}

func startPrometheus(lab *harness.Lab, services []string) prometheusServer {
	var targets []string
	for _, name := range services {
		lab.Eventually("the Service "+name+" exists", 3*time.Minute, func() error {
			service, err := lab.Kube.CoreV1().Services(lab.Namespace).Get(lab.Ctx, name, metav1.GetOptions{})
			if err == nil {
				targets = append(targets, fmt.Sprintf(`"%s:%d"`, service.Spec.ClusterIP, service.Spec.Ports[0].Port))
			}
			return err
		})
	}
	dir := lab.T.TempDir()
	config := fmt.Sprintf(prometheusConfig, harness.Repo("manifests", "alerts", "rules.yaml"),
		lab.OperatorPods()[0].Status.PodIP+":8080", strings.Join(targets, ", "), lab.Namespace)
	lab.Must(os.WriteFile(filepath.Join(dir, "prometheus.yml"), []byte(config), 0o600))

	address := fmt.Sprint("127.0.0.1:", unusedPort(lab, "127.0.0.1"))
	server := exec.Command(lab.Run("tool", "prometheus"), "--web.listen-address", address)
	server.Dir = dir
	lab.Must(server.Start())
	lab.T.Cleanup(func() {
		lab.Must(server.Process.Kill())
		_ = server.Wait() // it was killed
	})
	return prometheusServer{lab, address}
}

func (p prometheusServer) waitForSeries(query string) {
	p.lab.Eventually("a series for "+query, 2*time.Minute, func() error {
		response, err := http.PostForm("http://"+p.address+"/api/v1/query", url.Values{"query": {query}})
		if err != nil {
			return err
		}
		var reply struct {
			Error string
			Data  struct{ Result []json.RawMessage }
		}
		if err := errors.Join(json.NewDecoder(response.Body).Decode(&reply), response.Body.Close()); err != nil {
			return err
		}
		if len(reply.Data.Result) == 0 {
			return fmt.Errorf("there is none %s", reply.Error)
		}
		return nil
	})
}
