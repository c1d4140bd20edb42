package recovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// AnnotationRecovery marks the survivor of a recovery that is under way. Its value names the copy of the store.
const AnnotationRecovery = "corvid/recover-quorum-v1"

// quorumRecovery is one run of recover quorum.
type quorumRecovery struct {
	*session.Session
	operator *pass.Cluster
	survivor session.Daemon
	others   []session.Daemon
	backup   string
}

func QuorumCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use:   "quorum MON",
		Short: "Rebuild quorum from one surviving mon",
		Long: "Rebuild quorum from one surviving mon, when most mons are lost for good. A copy of its store is saved first.\n" +
			"Choose the mon that was last in quorum: whatever the others committed without it is lost.\n" +
			"The operator then grows the mons back to mon.count. After an interruption, run the command again.",
		Example:           "  corvid recover quorum b",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.CompleteDaemons(daemon.Mon),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			r, err := planQuorumRecovery(ctx, s, args[0])
			if err != nil {
				return err
			}
			id := r.survivor.ID
			steps := []string{
				"stop every mon",
				"copy the store of mon " + id + " to " + r.backup + " in its data directory",
				"make mon " + id + " the only mon and start it; the others can never return",
				"leave the operator to add new mons, and then to delete the old ones' claims",
			}
			if s.Cluster.Spec.Mon.IsStretched() {
				steps = append(steps, "have the operator add the tiebreaker first, which needs a working node in the arbiter's zone",
					"have the operator then let one data zone serve alone, if the other has no mon and no OSD that is up")
			}
			if ok, err := s.Confirm(ctx, flags, id, steps...); !ok {
				return err
			}
			// The question may have waited long for its answer.
			now, err := planQuorumRecovery(ctx, s, id)
			if err != nil {
				return err
			}
			now.backup = cmp.Or(now.survivor.Annotations[AnnotationRecovery], r.backup)
			return now.run(ctx)
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

func planQuorumRecovery(ctx context.Context, s *session.Session, word string) (r quorumRecovery, err error) {
	r.Session = s
	if r.survivor, r.others, err = s.FindMon(ctx, word); err != nil {
		return r, err
	}
	stored, err := identity.Load(ctx, s.Kube, s.Namespace)
	if err != nil {
		return r, fmt.Errorf("%w; run corvid recover identity first", err)
	}
	if _, published := stored.Endpoints.Mons[r.survivor.ID]; !published {
		return r, fmt.Errorf("mon %s is not in ConfigMap %s, so its store may be empty or out of date; choose one of %s",
			r.survivor.ID, identity.EndpointsName, pass.Some(stored.Endpoints.IDs()))
	}
	for _, d := range append([]session.Daemon{r.survivor}, r.others...) {
		if in, err := inQuorum(ctx, s, d); err != nil {
			return r, err
		} else if in {
			return r, fmt.Errorf("mon %s is in quorum, so there is nothing to recover; to replace a mon, use corvid mon failover", d.ID)
		}
	}
	r.backup = cmp.Or(r.survivor.Annotations[AnnotationRecovery], "store.db.before-recovery-"+time.Now().UTC().Format("20060102-150405"))
	if r.operator, err = s.AsOperator(ctx); err == nil {
		r.operator.FSID = stored.FSID
	}
	return r, err
}

func (r quorumRecovery) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{r.stopMons, r.isolate, r.restart} {
		if err := step(ctx); err != nil {
			return fmt.Errorf("%w; the mons stay stopped until you run this command again, with this mon or another", err)
		}
	}
	err := r.Follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		in, err := inQuorum(ctx, r.Session, r.survivor)
		return "waiting for mon " + r.survivor.ID + " to start", in, err
	})
	if err == nil {
		r.Say("Mon %s holds quorum alone, and the operator now adds mons; follow it with corvid wait.\n"+
			"Once the cluster is healthy, you may delete %s from that mon's data directory.", r.survivor.ID, r.backup)
	}
	return err
}

// stopMons pauses the survivor first, since one paused mon keeps the operator off them all.
func (r quorumRecovery) stopMons(ctx context.Context) error {
	mons := append([]session.Daemon{r.survivor}, r.others...)
	for _, d := range mons {
		_, err := r.Kube.Deployments.PatchAnyVersion(ctx, d.Deployment, func(next *appsv1.Deployment) {
			next.Spec.Replicas = new(int32(0))
			if d.ID == r.survivor.ID {
				metav1.SetMetaDataLabel(&next.ObjectMeta, kube.LabelPaused, "true")
				metav1.SetMetaDataAnnotation(&next.ObjectMeta, AnnotationRecovery, r.backup)
			} else if next.Annotations[AnnotationRecovery] != "" {
				delete(next.Labels, kube.LabelPaused)
				delete(next.Annotations, AnnotationRecovery)
			}
		})
		if err != nil {
			return err
		}
	}
	for _, d := range mons {
		if err := stopPods(ctx, r.Session, d.Spec.Selector.MatchLabels); err != nil {
			return err
		}
	}
	return nil
}

func (r quorumRecovery) isolate(ctx context.Context) error {
	pod, err := nextStorePod(ctx, r.Session, r.operator, r.survivor,
		"mon", "isolate", "--id="+r.survivor.ID, "--fsid="+r.operator.FSID, "--backup="+daemon.Literal(r.backup))
	if err == nil {
		pod, err = guard.EditMonStore(ctx, r.operator, pod)
	}
	if err != nil {
		return err
	}
	defer r.RemovePod(ctx, pod)
	return r.Follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		now, found, err := r.Kube.Pods.Live(ctx, r.Namespace, pod.Name)
		switch {
		case err != nil:
			return "", false, err
		case !found:
			return "", false, fmt.Errorf("pod %s was deleted before it had finished", pod.Name)
		case now.Status.Phase == corev1.PodFailed:
			trouble, _ := kube.PodTrouble(now)
			return "", false, errors.New(trouble.Message)
		case daemon.ExplainPod(now) != "":
			return daemon.ExplainPod(now), false, nil
		}
		return "copying the store and editing its monmap", now.Status.Phase == corev1.PodSucceeded, nil
	})
}

// restart retires the other mons before it lifts the pause, so that the operator never starts them again.
func (r quorumRecovery) restart(ctx context.Context) error {
	if err := mon.KeepOnly(ctx, r.operator, r.survivor.ID); err != nil {
		return err
	}
	survivor, others, err := r.FindMon(ctx, r.survivor.ID)
	if err != nil {
		return err
	}
	for _, d := range others {
		if err := r.Kube.Deployments.Delete(ctx, d.Deployment); err != nil {
			return err
		}
	}
	_, err = r.Kube.Deployments.PatchAnyVersion(ctx, survivor.Deployment, func(next *appsv1.Deployment) {
		next.Spec.Replicas = new(int32(1))
		delete(next.Labels, kube.LabelPaused)
		delete(next.Annotations, AnnotationRecovery)
		delete(next.Annotations, mon.AnnotationFailover)
	})
	return err
}
