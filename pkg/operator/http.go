package operator

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/sirupsen/logrus"
)

const headerTimeout = 10 * time.Second

func listen(address string, handler http.Handler) (*http.Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Addr: listener.Addr().String(), Handler: handler, ReadHeaderTimeout: headerTimeout}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			logrus.WithError(err).WithField("address", address).Error("An HTTP server stopped")
		}
	}()
	return server, nil
}

type healthServer struct {
	server *http.Server
	// ready is set once the API server has answered. A standby is ready too.
	ready atomic.Bool
}

func serveHealth(address string, alive func(*http.Request) error) (*healthServer, error) {
	h, mux := &healthServer{}, http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := alive(r); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !h.ready.Load() {
			http.Error(w, "the API server has not answered yet", http.StatusServiceUnavailable)
		}
	})
	var err error
	if h.server, err = listen(address, mux); err != nil {
		return nil, fmt.Errorf("serve the health endpoints: %w", err)
	}
	return h, nil
}

func (h *healthServer) close() { _ = h.server.Close() }

// metricsServer follows the settings, which may move it or turn it off.
type metricsServer struct {
	mu     sync.Mutex
	server *http.Server
}

func (s *metricsServer) serve(address string, gatherer prometheus.Gatherer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.server != nil {
		_ = s.server.Close()
		s.server = nil
	}
	if address == "" {
		return
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, gatherer}, promhttp.HandlerOpts{}))
	var err error
	if s.server, err = listen(address, mux); err != nil {
		logrus.WithError(err).Error("Cannot serve metrics; correct ROOK_OPERATOR_METRICS_BIND_ADDRESS")
	}
}

func (s *metricsServer) close() { s.serve("", nil) }
