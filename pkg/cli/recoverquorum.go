package cli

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

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// annotationRecovery marks the survivor of a recovery that is under way. Its value names the copy of the store.
const annotationRecovery = "corvid/recover-quorum-v1"

// quorumRecovery is one run of recover quorum.
type quorumRecovery struct {
	*session
	operator *pass.Cluster
	survivor deployed
	others   []deployed
	backup   string
}

func (a *app) recoverQuorumCommand() *cobra.Command {
	var flags consent
	cmd := &cobra.Command{
		Use:   "quorum MON",
		Short: "Rebuild quorum from one surviving mon",
		Long: "Rebuild quorum from one surviving mon, when most mons are lost for good. A copy of its store is saved first.\n" +
			"Choose the mon that was last in quorum: whatever the others committed without it is lost.\n" +
			"The operator then grows the mons back to mon.count. After an interruption, run the command again.",
		Example:           "  corvid recover quorum b",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeDaemons(daemon.Mon),
		RunE: a.onCluster(func(ctx context.Context, s *session, args []string) error {
			r, err := s.planQuorumRecovery(ctx, args[0])
			if err != nil {
				return err
			}
			id := r.survivor.id
			if ok, err := s.confirm(ctx, flags, id, "stop every mon",
				"copy the store of mon "+id+" to "+r.backup+" in its data directory",
				"make mon "+id+" the only mon and start it; the others can never return",
				"leave the operator to add new mons, and then to delete the old ones' claims"); !ok {
				return err
			}
			// The question may have waited long for its answer.
			now, err := s.planQuorumRecovery(ctx, id)
			if err != nil {
				return err
			}
			now.backup = cmp.Or(now.survivor.Annotations[annotationRecovery], r.backup)
			return now.run(ctx)
		}),
	}
	flags.addTo(cmd)
	return cmd
}

func (s *session) planQuorumRecovery(ctx context.Context, word string) (r quorumRecovery, err error) {
	r.session = s
	if s.cluster.Spec.Mon.IsStretched() {
		return r, errors.New("one mon cannot hold quorum in stretch mode; bring a zone back")
	}
	if r.survivor, r.others, err = s.findMon(ctx, word); err != nil {
		return r, err
	}
	stored, err := identity.Load(ctx, s.kube, s.namespace)
	if err != nil {
		return r, fmt.Errorf("%w; run corvid recover identity first", err)
	}
	if _, published := stored.Endpoints.Mons[r.survivor.id]; !published {
		return r, fmt.Errorf("mon %s is not in ConfigMap %s, so its store may be empty or out of date; choose one of %s",
			r.survivor.id, identity.EndpointsName, pass.Some(stored.Endpoints.IDs()))
	}
	for _, d := range append([]deployed{r.survivor}, r.others...) {
		if in, err := s.inQuorum(ctx, d); err != nil {
			return r, err
		} else if in {
			return r, fmt.Errorf("mon %s is in quorum, so there is nothing to recover; to replace a mon, use corvid mon failover", d.id)
		}
	}
	if r.backup = r.survivor.Annotations[annotationRecovery]; r.backup == "" {
		r.backup = "store.db.before-recovery-" + time.Now().UTC().Format("20060102-150405")
	}
	if r.operator, err = s.asOperator(ctx); err == nil {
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
	err := r.follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		in, err := r.inQuorum(ctx, r.survivor)
		return "waiting for mon " + r.survivor.id + " to start", in, err
	})
	if err == nil {
		r.say("Mon %s holds quorum alone, and the operator now adds mons; follow it with corvid wait.\n"+
			"Once the cluster is healthy, you may delete %s from that mon's data directory.", r.survivor.id, r.backup)
	}
	return err
}

// stopMons pauses the survivor first, since one paused mon keeps the operator off them all.
func (r quorumRecovery) stopMons(ctx context.Context) error {
	mons := append([]deployed{r.survivor}, r.others...)
	for _, d := range mons {
		_, err := r.kube.Deployments.PatchAnyVersion(ctx, d.Deployment, func(next *appsv1.Deployment) {
			next.Spec.Replicas = new(int32(0))
			if d.id == r.survivor.id {
				metav1.SetMetaDataLabel(&next.ObjectMeta, kube.LabelPaused, "true")
				metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationRecovery, r.backup)
			} else if next.Annotations[annotationRecovery] != "" {
				delete(next.Labels, kube.LabelPaused)
				delete(next.Annotations, annotationRecovery)
			}
		})
		if err != nil {
			return err
		}
	}
	for _, d := range mons {
		if err := r.stopPods(ctx, d.Spec.Selector.MatchLabels); err != nil {
			return err
		}
	}
	return nil
}

func (r quorumRecovery) isolate(ctx context.Context) error {
	pod, err := r.nextStorePod(ctx, r.operator, r.survivor,
		"mon", "isolate", "--id="+r.survivor.id, "--fsid="+r.operator.FSID, "--backup="+daemon.Literal(r.backup))
	if err == nil {
		pod, err = guard.EditMonStore(ctx, r.operator, pod)
	}
	if err != nil {
		return err
	}
	defer r.removePod(ctx, pod)
	return r.follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		now, found, err := r.kube.Pods.Live(ctx, r.namespace, pod.Name)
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
	if err := mon.KeepOnly(ctx, r.operator, r.survivor.id); err != nil {
		return err
	}
	survivor, others, err := r.findMon(ctx, r.survivor.id)
	if err != nil {
		return err
	}
	for _, d := range others {
		if err := r.kube.Deployments.Delete(ctx, d.Deployment); err != nil {
			return err
		}
	}
	_, err = r.kube.Deployments.PatchAnyVersion(ctx, survivor.Deployment, func(next *appsv1.Deployment) {
		next.Spec.Replicas = new(int32(1))
		delete(next.Labels, kube.LabelPaused)
		delete(next.Annotations, annotationRecovery)
		delete(next.Annotations, mon.AnnotationFailover)
	})
	return err
}
