// Package operator is the corvid-operator program.
package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rados"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/manager"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// Generous, since the API server's own fairness protects it, and a queue must not starve another.
const (
	clientQPS   = 500
	clientBurst = 1000
)

// NewCommand returns the operator's command, which needs no arguments inside its Deployment.
func NewCommand() *cobra.Command {
	var kubeconfig, healthAddress string
	command := &cobra.Command{
		Use: "corvid-operator", Short: "Run Ceph on Kubernetes", Version: version.String(),
		Args: cobra.NoArgs, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, os.Interrupt)
			defer stop()
			return run(ctx, kubeconfig, healthAddress)
		},
	}
	command.Flags().StringVar(&kubeconfig, "kubeconfig", "", "a kubeconfig file; without it, the pod's ServiceAccount is used")
	command.Flags().StringVar(&healthAddress, "health-address", ":8081", "where /healthz and /readyz are served")
	return command
}

func run(ctx context.Context, kubeconfig, healthAddress string) error {
	sendLibraryLogsToLogrus()
	ReturnFreedMemory(ctx)
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return fmt.Errorf("find the API server: %w", err)
	}
	config.QPS, config.Burst, config.UserAgent = clientQPS, clientBurst, "corvid-operator/"+version.String()
	// The API server has something to say of each finalizer that Rook has named.
	config.WarningHandler = rest.NewWarningWriter(logrus.StandardLogger().Writer(), rest.WarningWriterOptions{Deduplicate: true})
	sets, err := kube.Connect(config)
	if err != nil {
		return err
	}
	election, err := newElection(config, cmp.Or(os.Getenv("POD_NAMESPACE"), "corvid-system"))
	if err != nil {
		return err
	}
	var ready atomic.Bool
	health, err := serveHealth(healthAddress, election.watchdog.Check, &ready)
	if err != nil {
		return fmt.Errorf("serve the health endpoints: %w", err)
	}
	defer func() { _ = health.Close() }()
	self, err := describeSelf(ctx, sets.Core, election.namespace)
	if err != nil {
		return err
	}
	ready.Store(true)
	logrus.WithFields(logrus.Fields{"version": self.Version, "image": self.Image}).Info("Starting")

	var metrics metricsServer
	defer metrics.close()
	err = election.lead(ctx, func(ctx context.Context) {
		manager.Run(ctx, manager.Config{
			Clientsets: sets, Dial: rados.Dial, Operator: self, Getenv: os.Getenv,
			Namespaces: strings.FieldsFunc(os.Getenv("CORVID_WATCH_NAMESPACE"), func(r rune) bool { return r == ',' || r == ' ' }),
			Configured: func(s settings.Settings, gatherer prometheus.Gatherer) {
				logrus.SetLevel(s.LogLevel)
				metrics.serve(s.MetricsAddress, gatherer)
			},
		})
	})
	if err == nil && ctx.Err() == nil {
		return errors.New("lost the leader's lease; stopping, so that only one operator acts")
	}
	return err
}
