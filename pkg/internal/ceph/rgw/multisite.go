package rgw

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// Following returns a client of g's zone whose admin calls go to the realm's master zone. A gateway passes on only some of
// them: a key or a quota that is set in another zone stays there, until the master's copy of the user overwrites it.
// Calls of S3 stay in g's zone, as do those about a bucket's objects if the master is of another zonegroup.
func (g *Gateway) Following(master *Gateway, sameZonegroup bool) *Gateway {
	follower := *g
	follower.api, follower.master, follower.local = master.api, master, g
	if !sameZonegroup {
		follower.bucketsAt = g
	}
	return &follower
}

// CheckArrived refuses with InvalidAccessKeyId, as the gateway would, while a key has not come from the master zone.
func (g *Gateway) CheckArrived(ctx context.Context, uid string, key Key) error {
	if g.local == nil {
		return nil
	}
	user, _, err := g.local.User(ctx, uid)
	if err == nil && !slices.Contains(user.Keys, key) {
		return &Error{Call: "take the key of user " + uid, Code: "InvalidAccessKeyId"}
	}
	return err
}

func getJSON[T any](ctx context.Context, g *Gateway, call, target string) (reply T, err error) {
	text, err := g.send(ctx, call, http.MethodGet, target, nil)
	if err == nil && json.Unmarshal(text, &reply) != nil {
		err = fmt.Errorf("the reply to a call to %s is not that of a gateway's admin API", call)
	}
	return reply, err
}

// Period returns a realm's current period, as the gateway's site has it.
func (g *Gateway) Period(ctx context.Context, realm string) (rgwmeta.Period, error) {
	call := "read realm " + realm
	head, err := getJSON[rgwmeta.Realm](ctx, g, call, rgwmeta.RealmPath(realm))
	if err != nil {
		return rgwmeta.Period{}, err
	}
	return getJSON[rgwmeta.Period](ctx, g, call, head.PeriodPath())
}

// LogPool returns where the gateway's zone keeps its logs, as pool or pool:namespace.
func (g *Gateway) LogPool(ctx context.Context) (string, error) {
	config, err := getJSON[struct {
		LogPool string `json:"log_pool"`
	}](ctx, g, "read the zone", "/admin/config?format=json&type=zone")
	return config.LogPool, err
}

// Log is one of the two logs of changes that a zone keeps for the others.
type Log string

const (
	// MetadataLog is the master zone's, of users and buckets.
	MetadataLog Log = "metadata"
	// DataLog is of objects.
	DataLog Log = "data"
)

func (l Log) path(query url.Values) string {
	query.Set("format", "json")
	query.Set("type", string(l))
	return "/admin/log?" + query.Encode()
}

// Position is how far a zone has applied another's log.
type Position struct {
	Log Log
	// Markers has the last entry that was applied, by shard. It is nil until the first copy of all that the source holds is complete.
	Markers []string
	// Period is that of the metadata log which is being read. Each master zone has a new one.
	Period string
}

type syncStatus struct {
	Info struct {
		Status, Period string
		Shards         int `json:"num_shards"`
	}
	Markers []struct {
		Shard int `json:"key"`
		At    struct {
			Marker string
			// The data log has Status, and the metadata log State.
			Status string
			State  int
		} `json:"val"`
	}
}

// Position asks a gateway that copies how far it has come. One that does not copy from that zone refuses with NoSuchKey.
func (g *Gateway) Position(ctx context.Context, log Log, sourceID string) (Position, error) {
	status, err := getJSON[syncStatus](ctx, g, "say how far it has copied", log.path(url.Values{"status": {""}, "source-zone": {sourceID}}))
	position := Position{Log: log, Period: status.Info.Period}
	if err != nil || status.Info.Status != "sync" || len(status.Markers) != status.Info.Shards {
		return position, err
	}
	var markers []string
	for shard, marker := range status.Markers {
		if marker.Shard != shard || marker.At.Status != "incremental-sync" && marker.At.State != 1 {
			return position, nil
		}
		markers = append(markers, marker.At.Marker)
	}
	position.Markers = markers
	return position, nil
}

// Backlog is what a log has beyond a Position.
type Backlog struct {
	Shards []int
	// Oldest is the time of the first change, if the log gives one.
	Oldest time.Time
}

// Backlog asks a gateway of the source zone what its log has beyond a position.
func (g *Gateway) Backlog(ctx context.Context, at Position) (backlog Backlog, err error) {
	const atOnce = 8
	call := "read its " + string(at.Log) + " log"
	// This one call is all that a zone which does not answer costs.
	if _, err := g.send(ctx, call, http.MethodGet, at.Log.path(url.Values{}), nil); err != nil {
		return backlog, err
	}
	var mu sync.Mutex
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(atOnce)
	for shard, marker := range at.Markers {
		calls.Go(func() error {
			query := url.Values{"id": {strconv.Itoa(shard)}, "marker": {marker}, "max-entries": {"1"}, "period": {at.Period}}
			next, err := getJSON[struct{ Entries []struct{ Timestamp string } }](ctx, g, call, at.Log.path(query))
			if err != nil || len(next.Entries) == 0 {
				return unless("NoSuchKey", err)
			}
			mu.Lock()
			defer mu.Unlock()
			backlog.Shards = append(backlog.Shards, shard)
			made, err := time.Parse(time.RFC3339Nano, next.Entries[0].Timestamp)
			if err == nil && (backlog.Oldest.IsZero() || made.Before(backlog.Oldest)) {
				backlog.Oldest = made
			}
			return nil
		})
	}
	err = calls.Wait()
	return backlog, err
}
