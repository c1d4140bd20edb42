package rgwagent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

const (
	peerTimeout = 15 * time.Second
	// longestReply is the most that radosgw-admin takes.
	longestReply = 128 << 10
)

var errKeyRefused = errors.New("it refuses the realm's key")

// Peers is the way to other sites. `radosgw-admin realm pull` takes the realm's key only as an argument, for all on the
// node to see. So the agent fetches the realm itself, and has radosgw-admin store what it has fetched.
type Peers struct {
	Transport http.RoundTripper
	Import    func(context.Context, Pulled) error
}

// Pulled is a realm as another site has it.
type Pulled struct {
	Realm                 rgwmeta.Realm
	Period                rgwmeta.Period
	RealmJSON, PeriodJSON []byte
}

// fetch asks each endpoint in turn, until one has the realm and is not behind what is known here. If none has, the result says why.
func (p Peers) fetch(
	ctx context.Context, realm string, endpoints []string, key rgwmeta.Key, known rgwmeta.Period,
) (Pulled, rgwzone.Result) {
	failure := rgwzone.Result{Unreached: "no endpoint, since it has no CephObjectStore"}
	for i, endpoint := range endpoints {
		pulled, err := p.fetchFrom(ctx, realm, strings.TrimSuffix(endpoint, "/"), key)
		if err == nil && pulled.Realm.ID == known.RealmID && pulled.Period.Before(known) {
			err = errors.New("its period is older than this site's")
		}
		if err == nil {
			return pulled, rgwzone.Result{}
		}
		if i == 0 {
			failure = rgwzone.Result{Unreached: fmt.Sprintf("%.200s: %.300s", endpoint, err), KeyRefused: errors.Is(err, errKeyRefused)}
		}
	}
	return Pulled{}, failure
}

func (p Peers) fetchFrom(ctx context.Context, realm, endpoint string, key rgwmeta.Key) (pulled Pulled, err error) {
	if pulled.RealmJSON, err = p.get(ctx, endpoint+rgwmeta.RealmPath(realm), key); err != nil {
		return pulled, err
	}
	if json.Unmarshal(pulled.RealmJSON, &pulled.Realm) == nil && pulled.Realm.Name == realm {
		if pulled.PeriodJSON, err = p.get(ctx, endpoint+pulled.Realm.PeriodPath(), key); err != nil {
			return pulled, err
		}
	}
	if json.Unmarshal(pulled.PeriodJSON, &pulled.Period) != nil || pulled.Period.MasterZone == "" {
		return pulled, errors.New("its reply is not that of a gateway's admin API")
	}
	return pulled, nil
}

func (p Peers) get(ctx context.Context, target string, key rgwmeta.Key) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(nil))
	request.Header.Set("X-Amz-Content-Sha256", digest)
	credentials := aws.Credentials{AccessKeyID: key.Access, SecretAccessKey: key.Secret}
	if err := signer.NewSigner().SignHTTP(ctx, credentials, request, digest, "s3", "default", time.Now()); err != nil {
		return nil, err
	}
	response, err := (&http.Client{Transport: p.Transport, Timeout: peerTimeout}).Do(request)
	if failed, is := errors.AsType[*url.Error](err); is {
		return nil, fmt.Errorf("it does not answer (%w)", failed.Err)
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	switch err = errors.Join(err, response.Body.Close()); {
	case response.StatusCode == http.StatusForbidden && strings.Contains(string(reply), "RequestTimeTooSkewed"):
		return nil, errors.New("its clock and this node's are far apart")
	case response.StatusCode == http.StatusForbidden:
		return nil, errKeyRefused
	case response.StatusCode == http.StatusNotFound:
		return nil, errors.New("it has no realm of this name")
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("it answers with status %d", response.StatusCode)
	}
	return reply, err
}

// importWith has radosgw-admin pull from the loopback interface, where each of the two replies can be had once.
func importWith(run Runner) func(context.Context, Pulled) error {
	return func(ctx context.Context, pulled Pulled) error {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		var replies sync.Map
		replies.Store("/admin/realm", pulled.RealmJSON)
		replies.Store("/admin/realm/period", pulled.PeriodJSON)
		server := &http.Server{ReadHeaderTimeout: peerTimeout, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if reply, found := replies.LoadAndDelete(r.URL.Path); found {
				_, _ = w.Write(reply.([]byte)) // radosgw-admin reports a reply that it did not get
			} else {
				http.NotFound(w, r)
			}
		})}
		go func() { _ = server.Serve(listener) }()
		_, err = run(ctx, nil, "radosgw-admin", "realm", "pull", "--rgw-realm="+pulled.Realm.Name,
			"--url=http://"+listener.Addr().String(), "--access-key=none", "--secret=none")
		return errors.Join(err, server.Close())
	}
}
