package config

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func observe(ctx context.Context, c *pass.Cluster, wanted settings) (*options.Store, error) {
	record, err := options.LoadClusterRecord(ctx, c)
	if err != nil {
		return nil, err
	}
	store, err := options.Observe(ctx, c, options.Wanted(wanted), record)
	if err != nil {
		return nil, err
	}
	// The log collector looks for each daemon's file under its default name.
	logFile := options.NewKey(global, "log_file")
	_, present := store.Stored[logFile]
	_, set := wanted[logFile]
	collected := wanted[options.NewKey(global, "log_to_file")] == options.Value{Default: true, Text: "true"}
	if present && !set && collected && !slices.Contains(store.Todo.Unset, logFile) {
		store.Todo.Unset = append(store.Todo.Unset, logFile)
	}
	return store, nil
}
