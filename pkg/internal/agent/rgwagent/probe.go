package rgwagent

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
)

// Together these stay within the probe's timeout.
const (
	requestTimeout = 3 * time.Second
	socketTimeout  = 2 * time.Second
)

// Probe fails unless the gateway answers a request at url, with any status. One that is only slow passes if its admin socket
// answers: even this request may wait for OSDs, all the store's gateways wait for the same, and a client is better served
// slowly than refused. The socket cannot say whether OSDs are the cause, since it shows only one of the gateway's two clients.
func Probe(ctx context.Context, url, socket string) error {
	err := request(ctx, url)
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	// The directory also has the sockets of the node's other gateways. This list has only the pod's, and none if it cannot be read.
	own, _ := os.ReadFile("/proc/net/unix")
	for _, path := range asok.Sockets(socket) {
		if !bytes.Contains(own, []byte(filepath.Base(path)+"\n")) {
			continue
		}
		if _, err := asok.Ask(ctx, path, "version"); err == nil {
			return nil
		}
	}
	return fmt.Errorf("the gateway answers neither a request nor its admin socket: %w", err)
}

func request(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	r, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return err
	}
	r.Header.Set("User-Agent", "corvid-probe")
	// The certificate is not for the loopback address, and nothing secret is sent.
	transport := http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(r)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
