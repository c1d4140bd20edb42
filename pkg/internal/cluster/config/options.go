package config

import (
	"context"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func observe(ctx context.Context, c *pass.Cluster, wanted settings) (*options.Store, error) {
	record, err := options.LoadClusterRecord(ctx, c)
	if err != nil {
		return nil, err
	}
	store, err := options.Observe(ctx, c, wanted.values(), record)
	if err != nil {
		return nil, err
	}
	// The log collector looks for each daemon's file under its default name.
	logFile := options.NewKey(global, "log_file")
	_, present := store.Stored[logFile]
	_, set := wanted[logFile]
	collected := wanted[options.NewKey(global, "log_to_file")] == setting{value: "true"}
	if present && !set && collected && !slices.Contains(store.Todo.Unset, logFile) {
		store.Todo.Unset = append(store.Todo.Unset, logFile)
	}
	return store, nil
}

func (s settings) values() options.Wanted {
	values := options.Wanted{}
	for k, want := range s {
		values[k] = options.Value{
			Text: want.value, Secret: want.secret, Unreadable: want.unreadable,
			Default: want.origin < fromField, Yields: want.origin == fromFirstDefault,
			// A module's options are unknown to the mons until a mgr has run.
			Unchecked: want.origin == fromField && strings.HasPrefix(k.Name, ceph.ModuleOptionPrefix),
		}
	}
	return values
}
