package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const (
	// leaseDuration is how long a run must have been silent to count as dead.
	leaseDuration = 30 * time.Second
	renewDeadline = 20 * time.Second
	retryPeriod   = 2 * time.Second
)

// alone calls work while this run holds the cluster's lease, and so is the only one. It waits long enough to outlast a dead holder.
func (r *run) alone(ctx context.Context, work func(context.Context) error) error {
	leases, meta := r.Kube.Core.CoordinationV1(), r.cluster.OwnedMeta(ceph.BenchApplication)
	// The elector would make it too, but with no owner, and would keep a refusal to itself.
	_, err := leases.Leases(r.Namespace).Create(ctx, &coordinationv1.Lease{ObjectMeta: meta}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	holder := resourcelock.ResourceLockConfig{Identity: r.pool}
	elected := make(chan context.Context, 1)
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock:          &resourcelock.LeaseLock{LeaseMeta: meta, Client: leases, LockConfig: holder},
		LeaseDuration: leaseDuration, RenewDeadline: renewDeadline, RetryPeriod: retryPeriod, ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(leading context.Context) { elected <- leading },
			OnStoppedLeading: func() {},
		},
	})
	if err != nil {
		return err
	}
	// The lease outlasts an interruption, until the pool is gone.
	holding, release := context.WithCancel(context.WithoutCancel(ctx))
	released := make(chan struct{})
	go func() { defer close(released); elector.Run(holding) }()
	defer func() { release(); <-released }()

	for slow, tooSlow := time.After(retryPeriod), time.After(leaseDuration+5*retryPeriod); ; {
		select {
		case leading := <-elected:
			return whileLeading(ctx, leading, work)
		case <-ctx.Done():
			return ctx.Err()
		case <-slow:
			r.Note("Waiting up to %v to see whether another run is alive", leaseDuration+5*retryPeriod)
		case <-tooSlow:
			if other := elector.GetLeader(); other != "" {
				return fmt.Errorf("another corvid bench is running, with pool %s; try again when it has ended", other)
			}
			return fmt.Errorf("cannot take Lease %s/%s; check that you may get and update it", r.Namespace, meta.Name)
		}
	}
}

func whileLeading(ctx, leading context.Context, work func(context.Context) error) error {
	both, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(leading, cancel)()
	err := work(both)
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && leading.Err() != nil:
		return errors.New("stopped, since the Kubernetes API server did not renew this run's Lease; try again")
	}
	return err
}
