package mgragent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// activeOnly is a command that only the active mgr's admin socket offers.
const activeOnly = "mgr_status"

// ReadRole asks a mgr what it is. One that is not running is not active.
func ReadRole(ctx context.Context, socket string) (mgrrole.Reading, error) {
	// A standby logs an error for each command that it lacks, so look at the list first.
	var commands map[string]string
	err := ask(ctx, socket, "help", &commands)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return mgrrole.Reading{}, nil
	}
	if _, active := commands[activeOnly]; err != nil || !active {
		return mgrrole.Reading{}, err
	}
	var status struct {
		Epoch uint64 `json:"mgrmap_epoch"`
	}
	if err := ask(ctx, socket, activeOnly, &status); err != nil {
		return mgrrole.Reading{}, err
	}
	return mgrrole.Reading{Active: true, Epoch: status.Epoch}, nil
}

func ask[T any](ctx context.Context, socket, command string, reply *T) error {
	output, err := asok.Ask(ctx, socket, command)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(output, reply); err != nil {
		return fmt.Errorf("read the mgr's reply to %s: %w", command, err)
	}
	return nil
}
