package operator

import (
	"errors"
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

// serveHealth serves the probes. ready is set once the API server has answered, so a standby is ready too.
func serveHealth(address string, alive func(*http.Request) error, ready *atomic.Bool) (*http.Server, error) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := alive(r); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !ready.Load() {
			http.Error(w, "the API server has not answered yet", http.StatusServiceUnavailable)
		}
	})
	return listen(address, mux)
}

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
