package manager

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
)

var (
	durationBuckets = []float64{.001, .005, .025, .1, .5, 2.5, 15}

	readyDesc     = clusterDesc("corvid_cluster_ready", "1 if the cluster is Ready or Connected.")
	blockedDesc   = clusterDesc("corvid_cluster_blocked_seconds", "How long the cluster has needed somebody to act, or 0.")
	pendingDesc   = clusterDesc("corvid_rollout_pending_daemons", "Daemons that a rollout has yet to restart.")
	totalDesc     = clusterDesc("corvid_rollout_daemons", "Daemons under a rollout in all, or 0 if none is under way.")
	failoversDesc = clusterDesc("corvid_mon_failovers_total", "Mon failovers that this process has begun.")
)

func clusterDesc(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"cluster"}, nil)
}

type metrics struct {
	registry  *prometheus.Registry
	passes    *prometheus.HistogramVec
	failures  *prometheus.CounterVec
	cephCalls *prometheus.HistogramVec
}

func newMetrics(m *Manager) *metrics {
	ms := &metrics{
		registry: prometheus.NewRegistry(),
		passes: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "corvid_reconcile_duration_seconds", Help: "How long passes take.", Buckets: durationBuckets}, []string{"queue"}),
		failures: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "corvid_reconcile_errors_total", Help: "Passes that failed."}, []string{"queue"}),
		cephCalls: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "corvid_ceph_call_duration_seconds", Help: "How long Ceph takes to answer a command.",
			Buckets: durationBuckets,
		}, []string{"cluster"}),
	}
	ms.registry.MustRegister(ms.passes, ms.failures, ms.cephCalls, clusterCollector{m}, mirrorCollector{m})
	return ms
}

func (ms *metrics) watchDepth(queue string, depth func() int) {
	ms.failures.WithLabelValues(queue)
	ms.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "corvid_queue_depth", Help: "Keys that wait for a worker.", ConstLabels: prometheus.Labels{"queue": queue},
	}, func() float64 { return float64(depth()) }))
}

// clusterCollector reads each cluster at the time of a scrape, so a deleted one leaves no series behind.
type clusterCollector struct{ m *Manager }

func (clusterCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{readyDesc, blockedDesc, pendingDesc, totalDesc, failoversDesc} {
		out <- desc
	}
}

func (cc clusterCollector) Collect(out chan<- prometheus.Metric) {
	for _, namespace := range cc.m.namespaces() {
		mc := cc.m.managed(namespace)
		if mc == nil {
			continue
		}
		object, found, _ := cc.m.kube.Clusters.Get(context.Background(), namespace, mc.name)
		if !found {
			continue
		}
		ready := 0.0
		if isReady(object) {
			ready = 1
		}
		for desc, value := range map[*prometheus.Desc]float64{
			readyDesc: ready, blockedDesc: mc.runner.BlockedFor().Seconds(),
			pendingDesc: float64(object.Status.Rollout.Pending), totalDesc: float64(object.Status.Rollout.Total),
		} {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, namespace)
		}
		out <- prometheus.MustNewConstMetric(failoversDesc, prometheus.CounterValue, float64(mc.runner.Mons.Failovers.Load()), namespace)
	}
}
