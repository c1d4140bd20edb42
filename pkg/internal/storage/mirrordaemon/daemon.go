// Package mirrordaemon reconciles the kinds that only run a mirroring daemon: its key and its Deployment.
package mirrordaemon

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// phaseFailed is the word of Rook's mirror kinds for Failure.
const phaseFailed cephv1.Phase = "Failed"

// Mirror describes one such kind. Its Deployment has a fixed name, so of a namespace's resources the oldest has it.
type Mirror[T kube.Object] struct {
	*kinds.Resource[T]
	Type           daemon.Kind
	ID, Deployment string
	// Program runs as the user Entity.
	Program, Entity string
	Caps            ceph.Caps

	Pod func(T) storage.PodSettings
	// Replicas is nil for a daemon of which only one may run.
	Replicas func(T) int32
	Key      func(T) *cephv1.CephxStatus
	// Also, if set, follows each pass that has made the Deployment.
	Also storage.Step[T]
}

// Kind describes the kind to the loop.
func (m Mirror[T]) Kind() storage.Kind[T] {
	return storage.Kind[T]{
		Resource: m.Resource, Queue: string(m.Type), Workers: 1, FailurePhase: phaseFailed,
		Daemons: &storage.Daemons{List: m.daemons, OwnerLabel: daemon.LabelPartOf},
		Sync:    m.sync,
		Delete: func(ctx context.Context, p *storage.Pass, obj T) (pass.Report, error) {
			if older, err := m.older(ctx, p.Kube, obj); older != "" || err != nil {
				return pass.Done(""), err
			}
			if have, found, err := p.Kube.Deployments.Get(ctx, p.Namespace, m.Deployment); err != nil || found && kube.Paused(have) {
				return pass.Done(""), err
			}
			return pass.Done(""), guard.RemoveDaemon(ctx, p.Cluster, m.Deployment, m.Entity)
		},
		Release: func(ctx context.Context, client *kube.Client, obj T) error {
			if older, err := m.older(ctx, client, obj); older != "" || err != nil {
				return err
			}
			return guard.DeleteDaemon(ctx, client, obj.GetNamespace(), m.Deployment)
		},
	}
}

// older names a resource that has a better right to the Deployment, if there is one.
func (m Mirror[T]) older(ctx context.Context, client *kube.Client, obj T) (string, error) {
	all, err := m.In(client).List(ctx, obj.GetNamespace(), nil)
	for _, other := range all {
		if storage.Precedes(other, obj) {
			return other.GetName(), nil
		}
	}
	return "", err
}

func (m Mirror[T]) keyring() daemon.Keyring {
	return daemon.Keyring{Secret: storage.KeyringSecret(m.Deployment), Entity: m.Entity, Caps: m.Caps}
}

func (m Mirror[T]) sync(ctx context.Context, p *storage.Pass, obj T) (pass.Report, error) {
	if older, err := m.older(ctx, p.Kube, obj); older != "" || err != nil {
		return pass.Blocked(storage.ReasonNameTaken, "%s %s already runs this cluster's %s; delete this resource, and edit that one",
			m.Resource.Kind, older, m.Program), err
	}
	if report := storage.CanRunDaemons(p.Cluster); !report.IsDone() {
		return report, nil
	}
	if err := m.keyring().Sync(ctx, p.Cluster); err != nil {
		return pass.Report{}, err
	}
	if err := storage.NoteDaemonKey(ctx, p.Cluster, m.Key(obj), m.Entity); err != nil {
		return pass.Report{}, err
	}
	d, err := m.describe(ctx, p.Cluster, obj)
	if err != nil {
		return pass.Report{}, err
	}
	deployment, err := rollout.Ensure(ctx, p.Cluster, d)
	if err != nil {
		return pass.Report{}, err
	}
	report := pass.Done("%s is running", m.Program)
	if wanted := deployment.Spec.Replicas; wanted != nil && deployment.Status.ReadyReplicas < max(*wanted, 1) {
		if report, err = storage.WhyNotUp(ctx, p.Cluster, deployment); err != nil {
			return report, err
		}
	}
	if m.Also != nil {
		also, err := m.Also(ctx, p, obj)
		return pass.Worst(report, also).RetryIn(storage.RecheckDaemons), err
	}
	return report.RetryIn(storage.RecheckDaemons), nil
}

func (m Mirror[T]) describe(ctx context.Context, c *pass.Cluster, obj T) (d daemon.Daemon, err error) {
	settings := m.Pod(obj)
	d = storage.NewDaemon(c, m.Type, m.ID, m.Plural, obj.GetName(), settings)
	d.Name, d.Socket = m.Deployment, m.Entity
	// The name of the admin socket differs with each start.
	d.Inputs.Liveness, d.Inputs.Startup = cephv1.ProbeSpec{Disabled: true}, cephv1.ProbeSpec{Disabled: true}
	if m.Replicas != nil {
		d.Replicas = new(m.Replicas(obj))
	}
	d.Shape = func(pod *daemon.Pod) {
		// The daemon applies its flags to its connections to peers too.
		flags := slices.DeleteFunc(pod.CephFlags(strings.TrimPrefix(m.Entity, "client.")), func(flag string) bool {
			return strings.HasPrefix(flag, "--fsid=")
		})
		pod.Agent(append([]string{"run", "--", m.Program}, flags...)...)
		pod.MountKeyring(m.keyring().Secret)
		pod.LeaveUnreachableNode()
		if settings.Placement.PodAntiAffinity == nil && m.Replicas != nil {
			pod.Repel(&metav1.LabelSelector{MatchLabels: daemon.AppLabels(c.Namespace, m.Type)}, c.Settings.HostnameLabel, false)
		}
	}
	d.Inputs.Key, err = m.keyring().ID(ctx, c)
	return d, err
}

// daemons offers the daemon to the restart gate, once it has a key.
func (m Mirror[T]) daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	all, err := m.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, obj := range all {
		isOldest := !slices.ContainsFunc(all, func(other T) bool { return storage.Precedes(other, obj) })
		if !isOldest || kube.Paused(obj) || len(m.Validate(obj).Errors()) > 0 {
			continue
		}
		if d, err := m.describe(ctx, c, obj); err != nil {
			return nil, err
		} else if d.Inputs.Key != "" {
			return []daemon.Daemon{d}, nil
		}
	}
	return nil, err
}
