package harness

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// OperatorMetric adds up the operator's series that start with a prefix, such as `name{label="value"`.
func (l *Lab) OperatorMetric(prefix string) (sum float64, err error) {
	pods := l.OperatorPods()
	if len(pods) == 0 {
		return 0, errors.New("there is no operator pod")
	}
	text, err := l.Kube.CoreV1().Pods(l.OperatorNamespace).ProxyGet("http", pods[0].Name, "8080", "metrics", nil).DoRaw(l.Ctx)
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, prefix) {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndex(line, " "):]), 64)
			if err != nil {
				return 0, err
			}
			sum += value
		}
	}
	return sum, nil
}

// WaitForPass waits until the operator's present process leads and has gone over a cluster.
func (l *Lab) WaitForPass() {
	l.T.Helper()
	l.Eventually("the operator has made a pass", 2*time.Minute, func() error {
		passes, err := l.OperatorMetric(`corvid_reconcile_duration_seconds_count{queue="cluster"`)
		if err == nil && passes == 0 {
			return errors.New("its metrics count none")
		}
		return err
	})
}
