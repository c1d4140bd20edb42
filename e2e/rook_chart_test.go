package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// imageAndDisks are the cluster chart's values for the lab's image and disks. operatorNamespace is the default in rook-ceph.
func (r storageRig) imageAndDisks() string {
	repository, tag, _ := strings.Cut(r.c.Spec.CephVersion.Image, ":")
	var nodes []string
	for _, disk := range r.c.Disks {
		nodes = append(nodes, fmt.Sprintf("{name: %s, devices: [{name: %s}]}", disk.Node, disk.Path))
	}
	return fmt.Sprintf(`
operatorNamespace: %s
clusterName: %s
cephImage: {repository: %s, tag: %s}
cephClusterSpec:
  dataDirHostPath: %s
  storage: {useAllNodes: false, useAllDevices: false, nodes: [%s]}`,
		r.Namespace, r.c.Name, repository, tag, r.c.Spec.DataDirHostPath, strings.Join(nodes, ", "))
}

func (r storageRig) toolboxReachesCeph() {
	r.Kubectl("rollout", "status", "deployment/rook-ceph-tools", "--timeout=3m")
	r.Eventually("the toolbox reaches Ceph", time.Minute, func() error {
		return r.KubectlCommand("exec", "deployment/rook-ceph-tools", "--", "ceph", "--connect-timeout=20", "osd", "stat").Run()
	})
}

const monitoringCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[2]s.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: %[1]s, plural: %[2]s}
  versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`

// TestRooksClusterChart installs the chart with its own defaults, where no part of Rook's operator is.
func TestRooksClusterChart(t *testing.T) {
	defaults, err := os.ReadFile(harness.RookFile(t, "charts", "rook-ceph-cluster", "values.yaml"))
	// The lab's kernel has no CephFS. Without mount.ceph, the driver mounts the chart's class through FUSE.
	lab := harness.New(t, harness.Options{CSI: true, Budget: 25 * time.Minute, Settings: twoPlugins(map[string]string{
		"CSI_CEPHFS_PLUGIN_VOLUME":       "[{name: nothing, hostPath: {path: /dev/null}}]",
		"CSI_CEPHFS_PLUGIN_VOLUME_MOUNT": "[{name: nothing, mountPath: /usr/sbin/mount.ceph}]",
	})})
	lab.Must(err)
	// Splitting PGs would take most of the machine.
	lab.Kubectl("create", "configmap", "rook-config-override",
		"--from-literal=config=[global]\nosd_pool_default_pg_autoscale_mode = off\nosd_pool_default_pg_num = 8\n")
	r := storageRig{lab, lab.Cluster(harness.Size{OSDs: 3})}
	if exporter := os.Getenv("CORVID_LAB_EXPORTER"); exporter != "" {
		r.c.Spec.CephVersion.Image = lab.Run("ceph-with", lab.Namespace, exporter)
	}
	// The chart asks for a dozen cores, which the lab's nodes may not have.
	values := []string{regexp.MustCompile(`cpu: "\d+m"`).ReplaceAllString(string(defaults), `cpu: "20m"`), r.imageAndDisks()}
	r.HelmRooksChart("rook-ceph-cluster", values...)
	r.Kubectl("wait", "--for=jsonpath={.status.phase}=Ready", "--timeout=6m", "cephcluster/"+r.c.Name)

	r.Step("its resources are Ready", func() {
		r.Kubectl("wait", "--for=jsonpath={.status.phase}=Ready", "--timeout=8m", "cephblockpool/ceph-blockpool",
			"cephfilesystem/ceph-filesystem", "cephfilesystemsubvolumegroup/ceph-filesystem-csi", "cephobjectstore/ceph-objectstore")
		r.Logf("\n%s", r.CLI("status"))
	})
	r.Step("its classes give a bucket and volumes", func() {
		r.Claim("block", "ceph-block", "1Gi")
		r.Claim("files", "ceph-filesystem", "1Gi", harness.Shared)
		r.Apply(`{apiVersion: objectbucket.io/v1alpha1, kind: ObjectBucketClaim, metadata: {name: bucket},
spec: {storageClassName: ceph-bucket, generateBucketName: b}}`)
		r.ready("objectbucketclaims/bucket")
		client, bucket := r.claimed("bucket", nil)
		r.put(client, bucket, "hello")
		r.expect("the object", r.get(client, bucket), "hello")
		r.WaitBound("block")
		r.WaitBound("files")
		r.ClaimPod("user", "files", "n1")
		seen := r.InPod("user", "echo hello >/data/f; sync /data/f; findmnt -no SOURCE /data; cat /data/f")
		r.expect("the volume", seen, "ceph-fuse\nhello")
	})
	r.Step("its toolbox and monitoring objects work", func() {
		for _, kind := range []string{"ServiceMonitor", "PrometheusRule"} {
			plural := strings.ToLower(kind) + "s"
			r.Apply(fmt.Sprintf(monitoringCRD, kind, plural))
			defer r.Kubectl("delete", "crd", plural+".monitoring.coreos.com", "--wait=false")
			r.WaitForCRDs()
		}
		r.HelmRooksChart("rook-ceph-cluster",
			append(values, "{toolbox: {enabled: true}, monitoring: {enabled: true, createPrometheusRules: true}}")...)
		r.toolboxReachesCeph()
		r.Kubectl("wait", "--for=create", "--timeout=2m", "prometheusrule/prometheus-ceph-rules", "servicemonitor/rook-ceph-mgr")
		r.rooksMonitorScrapes("service-monitor.yaml")
		if os.Getenv("CORVID_LAB_EXPORTER") != "" {
			r.rooksMonitorScrapes("exporter-service-monitor.yaml")
		}
	})
}

// rooksMonitorScrapes does for one of Rook's example ServiceMonitors what the Prometheus Operator would.
func (r storageRig) rooksMonitorScrapes(file string) {
	text, err := os.ReadFile(harness.RookFile(r.T, "examples", "monitoring", file))
	r.Must(err)
	var monitor struct {
		Spec struct {
			Selector  metav1.LabelSelector
			Endpoints []struct{ Port, Path string }
		}
	}
	r.Must(yaml.Unmarshal(text, &monitor))
	monitor.Spec.Selector.MatchLabels["rook_cluster"] = r.Namespace
	services, endpoint := r.Kube.CoreV1().Services(r.Namespace), monitor.Spec.Endpoints[0]
	r.Eventually(file+" finds metrics", 2*time.Minute, func() error {
		list, err := services.List(r.Ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(&monitor.Spec.Selector)})
		if err != nil {
			return err
		}
		targets := slices.DeleteFunc(list.Items, func(service corev1.Service) bool {
			return !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Name == endpoint.Port })
		})
		if len(targets) != 1 {
			return fmt.Errorf("it selects %d Services with its port", len(targets))
		}
		metrics, err := services.ProxyGet("http", targets[0].Name, endpoint.Port, endpoint.Path, nil).DoRaw(r.Ctx)
		if err == nil && !strings.Contains(string(metrics), "\nceph_") {
			err = fmt.Errorf("it gets %.200q", metrics)
		}
		return err
	})
}
