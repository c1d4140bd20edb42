package agent

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/agent/crashagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/agent/logrotate"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// fileCheckInterval is how often the log and crash directories are looked at.
const fileCheckInterval = 10 * time.Second

func rotateLogsCommand() *cobra.Command {
	var name, period string
	var log logrotate.Log
	command := &cobra.Command{
		Use: "rotate-logs --daemon=TYPE.ID", Short: "Rotate a daemon's log file", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if !strings.Contains(name, ".") || strings.Contains(name, "/") {
				return fmt.Errorf("--daemon=%q is not a daemon's name, such as mgr.a", name)
			}
			if log.Period, err = logrotate.ParsePeriod(period); err != nil {
				return err
			}
			log.Path = filepath.Join(cephpod.LogDir, "ceph-"+name+".log")
			log.Reopen = func(ctx context.Context) error {
				return asok.TellAll(ctx, cephpod.AdminSocket(name), "log reopen")
			}
			checkUntilStopped(cmd.Context(), func(ctx context.Context, now time.Time) error {
				rotated, err := log.Check(ctx, now)
				if rotated {
					logrus.Infof("Rotated %s", log.Path)
				}
				return err
			})
			return nil
		},
	}
	command.Flags().StringVar(&name, "daemon", "", "the daemon, such as mgr.a")
	command.Flags().StringVar(&period, "period", string(logrotate.Daily), "hourly, daily, weekly or monthly")
	command.Flags().Int64Var(&log.MaxBytes, "max-bytes", 0, "also rotate above this size")
	return command
}

func collectCrashesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "collect-crashes MON_HOST_FILE KEYRING", Short: "Post this node's crash reports to Ceph", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := launch.OwnDaemonDirs(); err != nil {
				return err
			}
			collector := crashagent.Collector{Dir: cephpod.CrashDir, Post: func(ctx context.Context) error {
				return crashagent.RunCephCrash(ctx, cephpod.CrashDir, args[0], args[1])
			}}
			checkUntilStopped(cmd.Context(), collector.Check)
			return nil
		},
	}
}

// checkUntilStopped only logs a failure: a sidecar that exits would take its daemon's pod out of service.
func checkUntilStopped(ctx context.Context, check func(context.Context, time.Time) error) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := check(ctx, time.Now()); err != nil && ctx.Err() == nil {
			logrus.WithError(err).Warn("A check failed, and will be repeated")
		}
	}, fileCheckInterval)
}
