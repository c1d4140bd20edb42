package operator

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

const (
	leaseName     = "corvid-operator"
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
	retryPeriod   = 2 * time.Second
)

type election struct {
	namespace string
	lock      resourcelock.Interface
	watchdog  *leaderelection.HealthzAdaptor
}

func newElection(config *rest.Config, namespace string) (*election, error) {
	// A container that restarts in its pod is alone under that name, so it takes its lease back at once.
	identity := cmp.Or(os.Getenv("POD_NAME"), uuid.NewString())
	lock, err := resourcelock.NewFromKubeconfig(resourcelock.LeasesResourceLock, namespace, leaseName,
		resourcelock.ResourceLockConfig{Identity: identity}, config, renewDeadline)
	if err != nil {
		return nil, fmt.Errorf("prepare the leader's lease: %w", err)
	}
	return &election{namespace: namespace, lock: lock, watchdog: leaderelection.NewLeaderHealthzAdaptor(leaseDuration)}, nil
}

// lead runs work while this process holds the lease. On shutdown the lease is given up only after work has returned.
func (e *election) lead(ctx context.Context, work func(context.Context)) error {
	holding, stopRenewing := context.WithCancel(context.WithoutCancel(ctx))
	defer stopRenewing()
	elected := make(chan context.Context, 1)
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Name: leaseName, Lock: e.lock, WatchDog: e.watchdog,
		LeaseDuration: leaseDuration, RenewDeadline: renewDeadline, RetryPeriod: retryPeriod,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(leading context.Context) { elected <- leading },
			OnStoppedLeading: func() {},
		},
	})
	if err != nil {
		return err
	}
	e.watchdog.SetLeaderElection(elector)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		elector.Run(holding)
	}()
	select {
	case <-ctx.Done():
	case leading := <-elected:
		leading, stop := context.WithCancel(leading)
		defer stop()
		context.AfterFunc(ctx, stop)
		work(leading)
	}
	stopRenewing()
	<-finished
	if ctx.Err() != nil {
		e.giveUp(context.WithoutCancel(ctx))
	}
	return nil
}

// giveUp spares the next operator the wait. client-go's ReleaseOnCancel would also do it when
// renewals fail, and before it stops the workers.
func (e *election) giveUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, retryPeriod)
	defer cancel()
	record, _, err := e.lock.Get(ctx)
	if err == nil && record.HolderIdentity == e.lock.Identity() {
		record.HolderIdentity, record.LeaseDurationSeconds = "", 1
		err = e.lock.Update(ctx, *record)
	}
	if err != nil {
		logrus.WithError(err).Warn("Could not give up the leader's lease, which will run out instead")
	}
}
