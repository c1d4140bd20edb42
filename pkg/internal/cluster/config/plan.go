package config

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// startupOptions reach a daemon only when it starts.
var startupOptions = []string{
	"ms_cluster_mode", "ms_service_mode", "ms_client_mode", "ms_osd_compress_mode", "public_network", "cluster_network",
}

// Plan lists what Sync would change. It writes nothing.
func Plan(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	store, err := observe(ctx, c)
	if err != nil {
		return nil, err
	}
	var changes []pass.Change
	for _, k := range store.Todo.Set {
		s := store.wanted[k]
		detail := fmt.Sprintf("%q", s.Text)
		if have, present := store.Stored[k]; s.Secret != "" {
			detail = "from Secret " + s.Secret
		} else if present && readsAs(s.Text, have) {
			continue
		}
		changes = append(changes, pass.Change{Action: "set", Object: k.String(), Detail: detail})
	}
	reasons := store.wanted.inTheWay(store.Stored)
	for _, k := range store.Todo.Unset {
		why := cmp.Or(reasons[k], "the spec no longer calls for it")
		changes = append(changes, pass.Change{Action: "unset", Object: k.String(), Detail: why})
	}
	for _, code := range staleMutes(c) {
		changes = append(changes,
			pass.Change{Action: "set", Object: "health check " + code, Detail: c.Spec.HealthCheck.MuteHealthWarning[code].Policy})
	}
	for _, r := range staleRatios(c) {
		changes = append(changes, pass.Change{Action: "set", Object: r.field, Detail: fmt.Sprint(*r.want)})
	}
	return changes, nil
}

// HoldsRestart says why no daemon should start afresh yet, or "". One that started before its network
// options were in Ceph would run without encryption, and count as up to date.
func HoldsRestart(ctx context.Context, c *pass.Cluster) (string, error) {
	if c.Ceph == nil || c.Spec.External.Enable {
		return "", nil
	}
	store, err := observe(ctx, c)
	if err != nil {
		return "", err
	}
	for _, k := range slices.Concat(store.Todo.Set, store.Todo.Unset) {
		// A user's own value may be rejected, which must not hold every restart.
		if k.Who == global && slices.Contains(startupOptions, k.Name) && !options.InSpec(c.Spec, k) {
			return fmt.Sprintf("Ceph's option %s is not yet as spec.network has it; see the condition CephConfig", k), nil
		}
	}
	return "", nil
}

var sizeWithUnit = regexp.MustCompile(`^(\d+(?:\.\d+)?)(?:([KMGTP])i?B?)?$`)

// readsAs guesses whether Ceph would store value as stored. It keeps a plan free of options that are
// only spelled differently; what is written never depends on it.
func readsAs(value, stored string) bool {
	if flag, err := strconv.ParseBool(strings.ToLower(value)); err == nil && stored == strconv.FormatBool(flag) {
		return true
	}
	match := sizeWithUnit.FindStringSubmatch(value)
	have, err := strconv.ParseFloat(stored, 64)
	if match == nil || err != nil {
		return false
	}
	number, err := strconv.ParseFloat(match[1], 64)
	power := 0.0
	if match[2] != "" {
		power = float64(strings.Index("KMGTP", match[2]) + 1)
	}
	// Sizes count in 1024s, and other numbers in 1000s.
	return err == nil && (number*math.Pow(1024, power) == have || number*math.Pow(1000, power) == have)
}
