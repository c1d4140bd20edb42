package scale

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/rpc"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/sirupsen/logrus"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/manager"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
	"github.com/corvid-operator/corvid/pkg/operator"
)

// operatorMode, with a kubeconfig, the bridge's socket and the API calls allowed a second, makes the test binary the operator.
const operatorMode = "run-operator"

func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != operatorMode {
		os.Exit(m.Run())
	}
	if err := runOperator(os.Args[2], os.Args[3], sim.Must(strconv.Atoi(os.Args[4]))); err != nil {
		logrus.Fatal(err)
	}
}

// usage is what the operator has used since its start. Calls leave out watches.
type usage struct {
	CPU                   time.Duration
	Calls, Writes, Passes int64
	PeakMiB, LiveHeapMiB  float64
	Goroutines            int
	Collections           int64
}

func (u usage) since(before usage) usage {
	u.CPU, u.Calls, u.Writes, u.Passes = u.CPU-before.CPU, u.Calls-before.Calls, u.Writes-before.Writes, u.Passes-before.Passes
	u.Collections -= before.Collections
	return u
}

type meter struct {
	http.RoundTripper
	calls, writes atomic.Int64
	metrics       atomic.Pointer[prometheus.Gatherer]
}

func (m *meter) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Query().Get("watch") == "" {
		m.calls.Add(1)
	}
	if request.Method != http.MethodGet {
		m.writes.Add(1)
	}
	return m.RoundTripper.RoundTrip(request)
}

// question says what the operator is to do besides telling its usage.
type question struct {
	Collect bool
	// StartProfile and EndProfile name the file of a CPU profile. The heap's goes beside it.
	StartProfile, EndProfile string
}

// runOperator answers each question on standard input with its usage.
func runOperator(kubeconfig, socket string, callRate int) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	m := &meter{}
	config.QPS, config.Burst = float32(callRate), 2*callRate
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { m.RoundTripper = next; return m })
	sets, err := kube.Connect(config)
	if err != nil {
		return err
	}
	bridge, err := rpc.Dial("unix", socket)
	if err != nil {
		return err
	}
	operator.ReturnFreedMemory(context.Background())
	go manager.Run(context.Background(), manager.Config{
		Clientsets: sets, Dial: bridgeConn{client: bridge}.dial, Getenv: func(string) string { return "" },
		Operator:   pass.Operator{Namespace: sim.OperatorNamespace, Image: sim.OperatorImage, Version: "scale"},
		Configured: func(_ settings.Settings, metrics prometheus.Gatherer) { m.metrics.Store(&metrics) },
	})
	for questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); ; {
		var q question
		if err := questions.Decode(&q); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		u, err := m.read(q.Collect)
		if err := errors.Join(err, q.profile(), answers.Encode(u)); err != nil {
			return err
		}
	}
}

func (q question) profile() error {
	switch {
	case q.StartProfile != "":
		file, err := os.Create(q.StartProfile)
		return errors.Join(err, pprof.StartCPUProfile(file))
	case q.EndProfile != "":
		pprof.StopCPUProfile()
		file, err := os.Create(q.EndProfile + ".heap")
		return errors.Join(err, pprof.WriteHeapProfile(file), file.Close())
	}
	return nil
}

func (m *meter) read(collect bool) (usage, error) {
	var self syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	u := usage{
		CPU: time.Duration(self.Utime.Nano() + self.Stime.Nano()), Calls: m.calls.Load(), Writes: m.writes.Load(),
		Goroutines: runtime.NumGoroutine(),
	}
	var collector debug.GCStats
	debug.ReadGCStats(&collector)
	if u.Collections = collector.NumGC; collect {
		runtime.GC()
		runtime.GC() // the first only ages what pools hold
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		u.LiveHeapMiB = float64(stats.HeapAlloc) / (1 << 20)
	}
	var peakErr, passErr error
	u.PeakMiB, peakErr = peakMiB()
	u.Passes, passErr = m.clusterPasses()
	return u, errors.Join(err, peakErr, passErr)
}

// peakMiB does not use getrusage, whose figure starts at the parent's.
func peakMiB() (float64, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kiB float64
	_, err = fmt.Sscan(rest, &kiB)
	return kiB / 1024, err
}

func (m *meter) clusterPasses() (passes int64, err error) {
	metrics := m.metrics.Load()
	if metrics == nil {
		return 0, nil
	}
	families, err := (*metrics).Gather()
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if family.GetName() == "corvid_reconcile_duration_seconds" && metric.GetLabel()[0].GetValue() == "cluster" {
				passes += int64(metric.GetHistogram().GetSampleCount())
			}
		}
	}
	return passes, err
}
