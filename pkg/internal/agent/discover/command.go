package discover

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns `corvid agent discover`.
func NewCommand() *cobra.Command {
	r := Reporter{Host: disk.Local(), Log: logrus.StandardLogger()}
	var ignore []string
	command := &cobra.Command{
		Use: "discover", Short: "Keep this node's device ConfigMap current", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if r.Node == "" || r.Namespace == "" || r.Interval <= 0 {
				return errors.New("--node, --namespace and an --interval above zero are needed")
			}
			for _, text := range ignore {
				pattern, err := regexp.Compile(text)
				if err != nil {
					return fmt.Errorf("--ignore: %w", err)
				}
				r.Ignore = append(r.Ignore, pattern)
			}
			return serve(cmd.Context(), r)
		},
	}
	flags := command.Flags()
	flags.StringVar(&r.Node, "node", "", "this node's name")
	flags.StringVar(&r.Namespace, "namespace", "", "the operator's namespace")
	flags.DurationVar(&r.Interval, "interval", time.Hour, "the time between scans that no event prompts")
	flags.StringArrayVar(&ignore, "ignore", nil, "a regular expression for devices whose events prompt no scan")
	return command
}

func serve(ctx context.Context, r Reporter) (err error) {
	if r.ConfigMaps, err = apiclient.ConfigMaps(r.Namespace); err != nil {
		return err
	}
	events := make(chan string)
	lost := func(err error) {
		if err != nil {
			r.Log.WithError(err).Warn("A source of device events is lost, so a new disk may wait for the interval")
		}
	}
	go func() { lost(WatchKernel(ctx, events)) }()
	go func() { lost(WatchDev(ctx, r.Host.Dev, events)) }()
	r.Run(ctx, events)
	return nil
}
