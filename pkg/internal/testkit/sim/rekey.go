package sim

import (
	"context"
	"errors"

	"github.com/corvid-operator/corvid/pkg/internal/agent/rekey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

func init() { behaviours[osdkey.RotationApp] = runRekey }

// runRekey runs the real agent. The observer of AfterEachJobWrite hears of each change to a key slot.
func runRekey(p *Process) error {
	shelf, devices, err := p.devices()
	held, heldErr := p.Passphrases()
	if err := errors.Join(err, heldErr); err != nil {
		return err
	}
	stack := p.World.stackOn(shelf).Stack()
	programs := stack.Exec
	stack.Exec = func(ctx context.Context, c blockdev.Command) (string, error) {
		output, err := programs(ctx, c)
		s := State[shelves](p.World)
		s.Lock()
		observer := s.observer
		s.Unlock()
		if err == nil && observer != nil && c.Args[0] != "open" {
			err = observer(p, c.Args[0])
		}
		return output, err
	}
	return rekey.Run(p.Ctx, stack, devices, held, p.Flag("expect"))
}
