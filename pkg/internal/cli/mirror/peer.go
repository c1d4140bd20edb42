package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
)

type peering struct {
	kubeconfig, context, namespace string
	interval                       string
	timeout                        time.Duration
	dryRun                         bool
}

// end is one of the two sites.
type end struct {
	*session.Session
	label string
	pool  *cephv1.CephBlockPool
	token ceph.MirrorToken
}

func peerCommand(a *session.App) *cobra.Command {
	var p peering
	command := &cobra.Command{
		Use:   "peer POOL --peer-context CONTEXT",
		Short: "Join a pool to its namesake in another cluster, both ways",
		Long: "Join a CephBlockPool to the one of the same name in another cluster, so that each can mirror the other's images.\n" +
			"At both sites it enables the pool's mirroring, adds a schedule and a CephRBDMirror if there is none, stores the other's\n" +
			"token in a Secret and names that in the spec. It then waits until both work. Run it again to renew the tokens.",
		Example: "  corvid --context east mirror peer replicapool --peer-context west",
		Args:    cobra.ExactArgs(1),
	}
	command.RunE = a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
		if p.context+p.kubeconfig+p.namespace == "" {
			return errors.New("name the other site with --peer-context, --peer-kubeconfig or --peer-namespace")
		}
		if _, err := validation.ParseRBDSchedule(cephv1.RBDSchedule{Interval: p.interval}); err != nil && p.interval != "" {
			return fmt.Errorf("--interval: %w; write it like 5m, 4h or 1d", err)
		}
		there := a
		if p.context+p.kubeconfig != "" {
			there = a.Other(p.kubeconfig, p.context)
		}
		other, err := there.Open(command, p.namespace)
		if err == nil && other.Cluster == nil {
			err = session.ErrNoCluster
		}
		if err != nil {
			return fmt.Errorf("the other site: %w; see --peer-context and --peer-namespace", err)
		}
		return p.run(ctx, args[0], &end{Session: s, label: "this site"}, &end{Session: other, label: "the other site"})
	})
	flags := command.Flags()
	flags.StringVar(&p.context, "peer-context", "", "The other site's kube context")
	flags.StringVar(&p.kubeconfig, "peer-kubeconfig", "", "The other site's kubeconfig, if it is another file")
	flags.StringVar(&p.namespace, "peer-namespace", "", "The other cluster's namespace; not needed where there is one cluster")
	flags.StringVar(&p.interval, "interval", "5m", "The time between snapshots, for a pool with no schedule; empty adds none")
	flags.DurationVar(&p.timeout, "timeout", 5*time.Minute, "How long to wait for each step; 0 is for ever")
	flags.BoolVar(&p.dryRun, "dry-run", false, "Say what would be done, and change nothing")
	return command
}

func (p *peering) run(ctx context.Context, pool string, here, there *end) error {
	if fsid := here.Cluster.Status.Ceph.FSID; fsid == there.Cluster.Status.Ceph.FSID &&
		(fsid != "" || here.Cluster.UID == there.Cluster.UID) {
		return errors.New("both sites are the same Ceph cluster; check --peer-context and --peer-namespace")
	}
	steps := []func(ctx context.Context, e, other *end) error{
		func(ctx context.Context, e, _ *end) error { return e.find(ctx, pool) },
		p.enable, p.awaitToken, p.giveToken, p.awaitPeer,
	}
	if p.dryRun {
		steps = steps[:2]
	}
	for _, step := range steps {
		for _, ends := range [][2]*end{{here, there}, {there, here}} {
			if err := step(ctx, ends[0], ends[1]); err != nil {
				return fmt.Errorf("at %s: %w", ends[0].label, err)
			}
		}
	}
	if p.dryRun {
		here.Say("Each site would get the other's token in a Secret, named in spec.mirroring.peers.\nDry run: nothing was changed.")
	} else {
		here.Say("Pool %s is mirrored both ways. If you keep its manifest elsewhere, copy spec.mirroring and the CephRBDMirror there.",
			pool)
		here.Say("To mirror an image, run: corvid rbd mirror image enable %s/IMAGE snapshot", pool)
	}
	return nil
}

func (e *end) find(ctx context.Context, name string) error {
	pool, found, err := kinds.BlockPools.In(e.Kube).Live(ctx, e.Namespace, name)
	switch e.pool = pool; {
	case err != nil:
		return err
	case !found || pool.DeletionTimestamp != nil:
		return fmt.Errorf("namespace %s has no CephBlockPool %s; create one, with that name at both sites", e.Namespace, name)
	case !validation.HoldsImages(pool):
		return fmt.Errorf("pool %s lists no images; name the replicated pool of the StorageClass", name)
	}
	return nil
}

func (e *end) editPool(ctx context.Context, edit func(*cephv1.MirroringSpec)) (err error) {
	e.pool, err = kinds.BlockPools.In(e.Kube).PatchAnyVersion(ctx, e.pool, func(next *cephv1.CephBlockPool) { edit(&next.Spec.Mirroring) })
	return err
}

func (p *peering) enable(ctx context.Context, e, other *end) error {
	say := func(change string) {
		if p.dryRun {
			change = "would " + change
		}
		e.Say("At %s: %s.", e.label, change)
	}
	spec, theirs := *e.pool.Spec.Mirroring.DeepCopy(), other.pool.Spec.Mirroring
	if !spec.Enabled {
		spec.Enabled, spec.Mode = true, cmp.Or(spec.Mode, theirs.Mode, ceph.MirrorImage)
		say("enable the pool's mirroring in the mode " + spec.Mode)
	}
	if len(spec.SnapshotSchedules) == 0 && spec.Mode != ceph.MirrorPool && p.interval != "" {
		if spec.SnapshotSchedules = theirs.SnapshotSchedules; len(spec.SnapshotSchedules) == 0 {
			spec.SnapshotSchedules = []cephv1.SnapshotSchedule{{Interval: p.interval}}
		}
		say("take snapshots every " + spec.SnapshotSchedules[0].Interval)
	}
	daemons, err := kinds.RBDMirrors.In(e.Kube).ListLive(ctx, e.Namespace, nil)
	if err != nil {
		return err
	}
	// An external cluster's daemons are run by whoever runs that cluster.
	if len(daemons) == 0 && !e.Cluster.Spec.External.Enable {
		if say("create CephRBDMirror rbd-mirror"); !p.dryRun {
			all := e.Cluster.Spec.Placement["all"]
			_, err = kinds.RBDMirrors.In(e.Kube).Create(ctx, &cephv1.CephRBDMirror{
				ObjectMeta: metav1.ObjectMeta{Namespace: e.Namespace, Name: "rbd-mirror"},
				Spec: cephv1.RBDMirrorSpec{Count: 1, Placement: cephv1.Placement{NodeAffinity: all.NodeAffinity,
					Tolerations: all.Tolerations}},
			})
		}
	}
	if err != nil || p.dryRun {
		return err
	}
	return e.editPool(ctx, func(m *cephv1.MirroringSpec) { *m = spec })
}

// follow waits until check finds nothing missing in the status of the pool's latest spec.
func (p *peering) follow(ctx context.Context, e *end, check func(context.Context) (missing string, err error)) error {
	return e.Follow(ctx, p.timeout, func(ctx context.Context) (string, bool, error) {
		if err := e.find(ctx, e.pool.Name); err != nil {
			return "", false, err
		}
		status, missing, err := e.pool.Status, "the operator has not reported on the pool yet", error(nil)
		if status.ObservedGeneration == e.pool.Generation {
			if missing, err = check(ctx); missing != "" && status.Phase != cephv1.PhaseReady {
				missing = status.Message
			}
		}
		return "At " + e.label + ": " + missing, missing == "", err
	})
}

func (e *end) trouble() string {
	if c := cephv1.FindCondition(e.pool.Status.Conditions, mirrorcheck.Condition); c != nil && c.Status != corev1.ConditionTrue {
		return c.Message
	}
	return ""
}

func (p *peering) awaitToken(ctx context.Context, e, _ *end) error {
	return p.follow(ctx, e, func(ctx context.Context) (string, error) {
		name := e.pool.Status.Info[rbdmirror.InfoTokenSecret]
		if name == "" || e.pool.Status.Cephx.PeerToken.KeyGeneration < e.Cluster.Status.Cephx.RBDMirrorPeer.KeyGeneration {
			return cmp.Or(e.trouble(), "waiting for the pool's token"), nil
		}
		secret, found, err := e.Kube.Secrets.Live(ctx, e.Namespace, name)
		if !found {
			return "waiting for Secret " + name, err
		}
		if e.token, err = ceph.ParseMirrorToken(secret.Data[rbdmirror.KeyToken]); err != nil {
			return "Secret " + name + " holds no token yet", nil
		}
		return "", nil
	})
}

// giveToken names each token's Secret after its content. A new one is so a change of the spec, whose outcome status reports.
func (p *peering) giveToken(ctx context.Context, e, other *end) error {
	name := naming.NameWithin(253, "peer-token-%s", e.pool.Name+"-"+naming.HashText(string(other.token.Encode()))[:8])
	maker := guard.Maker{Kind: kinds.BlockPools.Kind, Object: e.pool, Recognises: func(secret *corev1.Secret) bool {
		held, err := ceph.ParseMirrorToken(secret.Data[rbdmirror.KeyToken])
		return err == nil && held.FSID == other.token.FSID
	}}
	var older []string
	for _, listed := range e.pool.Spec.Mirroring.Peers.SecretNames {
		secret, found, err := e.Kube.Secrets.Live(ctx, e.Namespace, listed)
		if err != nil {
			return err
		}
		if isOurs := strings.HasPrefix(listed, "peer-token-"); listed != name && isOurs && (!found || maker.Made(secret)) {
			older = append(older, listed)
		}
	}
	err := guard.WriteSecret(ctx, e.Kube, maker, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: e.Namespace, Name: name},
		Data:       map[string][]byte{rbdmirror.KeyToken: other.token.Encode(), rbdmirror.KeyPool: []byte(e.pool.PoolName())},
	})
	if err != nil {
		return err
	}
	err = e.editPool(ctx, func(m *cephv1.MirroringSpec) {
		names := slices.DeleteFunc(m.Peers.SecretNames, func(listed string) bool { return slices.Contains(older, listed) })
		if m.Peers.SecretNames = names; !slices.Contains(names, name) {
			m.Peers.SecretNames = append(names, name)
			e.Say("At %s: name Secret %s, with the token of %s, as the pool's peer.", e.label, name, other.label)
		}
	})
	for _, old := range older {
		if err == nil {
			err = guard.DeleteSecret(ctx, e.Kube, maker, old)
		}
	}
	return err
}

func (p *peering) awaitPeer(ctx context.Context, e, _ *end) error {
	return p.follow(ctx, e, func(ctx context.Context) (string, error) {
		// What is wrong with single images is for corvid mirror status.
		c := cephv1.FindCondition(e.pool.Status.Conditions, mirrorcheck.Condition)
		if c == nil || c.ObservedGeneration != e.pool.Generation {
			return "waiting for the peer to be imported", nil
		} else if c.Status != corev1.ConditionTrue && !rbdmirror.IsAboutImages(pass.Reason(c.Reason)) {
			return c.Message, nil
		}
		daemons, err := kinds.RBDMirrors.In(e.Kube).ListLive(ctx, e.Namespace, nil)
		isReady := func(d *cephv1.CephRBDMirror) bool { return d.Status.Phase == cephv1.PhaseReady }
		if len(daemons) > 0 && !slices.ContainsFunc(daemons, isReady) {
			return cmp.Or(daemons[0].Status.Message, "waiting for CephRBDMirror "+daemons[0].Name), nil
		}
		return "", err
	})
}
