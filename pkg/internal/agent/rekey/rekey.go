// Package rekey is the Job that makes an OSD's key slots agree with its key store.
package rekey

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// NewCommand returns `corvid agent rekey`.
func NewCommand() *cobra.Command {
	var expected string
	var devices []string
	command := &cobra.Command{
		Use: "rekey", Short: "Add an OSD's next passphrase to its disks, and remove the previous one", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			held, err := osdkey.ReadDir(osdkey.Dir)
			if err != nil {
				return err
			}
			return Run(cmd.Context(), blockdev.Local(), devices, held, expected)
		},
	}
	command.Flags().StringVar(&expected, "expect", "", "the fingerprint of the passphrases that the operator has seen")
	command.Flags().StringArrayVar(&devices, "device", nil, "a name under /dev")
	return command
}

// Run succeeds only for the passphrases that the operator expects, since it takes the success for proof.
func Run(ctx context.Context, stack blockdev.Stack, devices []string, held osdkey.Passphrases, expected string) error {
	if held.Fingerprint() != expected {
		return errors.New("the pod was given other passphrases than the operator has read; the Job will be run again")
	}
	if len(devices) == 0 {
		return errors.New("no device is named")
	}
	var paths []string
	for _, device := range devices {
		paths = append(paths, stack.Host.Path(device))
	}
	return onhost.SettleKeySlots(ctx, stack.Exec, paths, held)
}
