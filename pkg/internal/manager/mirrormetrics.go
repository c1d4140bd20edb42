package manager

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

var (
	lagDesc     = mirrorDesc("corvid_mirror_lag_seconds", "The age of the oldest mirrored copy.")
	overdueDesc = mirrorDesc("corvid_mirror_overdue_seconds", "How much older than its schedule allows the worst copy is.")
	unknownDesc = mirrorDesc("corvid_mirror_unknown_copies", "Images or directories of which no whole copy is known.")
)

func mirrorDesc(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"cluster", "kind", "name"}, nil)
}

// mirrorCollector gives the lag that each mirrored resource has in its status.
type mirrorCollector struct{ m *Manager }

func (mirrorCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{lagDesc, overdueDesc, unknownDesc} {
		out <- desc
	}
}

func (mc mirrorCollector) Collect(out chan<- prometheus.Metric) {
	for _, namespace := range mc.m.namespaces() {
		for _, kind := range kinds.Where(func(e *kinds.Entry) bool { return e.Lags != nil }) {
			lags, _ := kind.Lags(context.Background(), mc.m.kube, namespace) // a scrape gives what it can
			for name, lag := range lags {
				for desc, value := range map[*prometheus.Desc]int64{
					lagDesc: lag.Seconds, overdueDesc: lag.OverdueSeconds, unknownDesc: int64(lag.Unknown),
				} {
					out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), namespace, kind.Kind, name)
				}
			}
		}
	}
}
