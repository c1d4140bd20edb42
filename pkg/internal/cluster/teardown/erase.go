package teardown

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
)

// AnnotationSkip on the CephCluster lists, with commas, the nodes and claims that are to be left as they are.
const AnnotationSkip = "corvid/skip-cleanup"

// retryAfter is how long a failed Job is kept, with its log, before it is run again.
const retryAfter = 30 * time.Second

// eraser is one pass over the places of a plan.
type eraser struct {
	*pass.Cluster
	plan    plan
	nodes   map[string]*corev1.Node // by hostname
	daemons []*corev1.Pod
	// due are the Jobs to start.
	due []*batchv1.Job
}

func erase(ctx context.Context, c *pass.Cluster, stored *kube.Stored[plan], daemons []*corev1.Pod) (pass.Report, error) {
	nodes, err := c.NodesByHostname(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	e := eraser{Cluster: c, plan: stored.Value, nodes: nodes, daemons: daemons}
	var left []place
	var worst pass.Report
	for _, p := range e.plan.Left {
		report, err := e.advance(ctx, p)
		if err != nil {
			return pass.Report{}, err
		}
		if report.IsDone() {
			c.Announce(ctx, report.Reason, report.Message)
			continue
		}
		left, worst = append(left, p), pass.Worst(worst, report)
	}
	if err := guard.StartErasing(ctx, c, e.plan.FSID, e.due); err != nil {
		return pass.Report{}, err
	}
	if stored.Value.Left = left; len(left) > 1 {
		worst.Message += fmt.Sprintf(" (%d places are left to erase)", len(left))
	}
	return worst.RetryIn(recheck), stored.Save(ctx)
}

func finished(reason pass.Reason, format string, args ...any) pass.Report {
	return pass.Report{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// advance is done when nothing more will be done for a place.
func (e *eraser) advance(ctx context.Context, p place) (pass.Report, error) {
	job, err := task.FindJob(ctx, e.Cluster, cleanupApp, jobName(p))
	if err != nil {
		return pass.Report{}, err
	}
	ours := job != nil && metav1.IsControlledBy(job, e.Object)
	node := e.nodes[p.Host]
	switch {
	case ours && job.Succeeded():
		return e.concludeErasure(ctx, p, job), nil
	case e.skipped(p):
		return finished(ReasonNotErased, "Did not erase %s, as the annotation %s asks", p, AnnotationSkip),
			e.Kube.Jobs.DeleteNamed(ctx, e.Namespace, jobName(p))
	case p.Host != "" && node == nil:
		return finished(ReasonNotErased, "The data on %s stays, because that node has left Kubernetes", p), nil
	case node != nil && !kube.NodeReady(node):
		return pass.Blocked(ReasonNodeUnreachable, "Cannot erase %s, which is not ready; bring it back, or %s", p, e.howToSkip(p)), nil
	case ours:
		return e.watch(ctx, p, job)
	case job != nil: // an earlier cluster's
		return pass.Waiting(ReasonErasing, "Replacing the old Job %s", job.GetName()).RetryIn(time.Second), job.Discard(ctx)
	}
	if i := slices.IndexFunc(e.daemons, func(pod *corev1.Pod) bool { return holds(pod, p, node) }); i >= 0 {
		return pass.Waiting(ReasonStopping, "Waiting for pod %s to stop before %s is erased", e.daemons[i].Name, p), nil
	}
	e.due = append(e.due, buildJob(e.Cluster, e.plan, p))
	return pass.Waiting(ReasonErasing, "Erasing %s", p), nil
}

func holds(pod *corev1.Pod, p place, node *corev1.Node) bool {
	if node != nil {
		return pod.Spec.NodeName == node.Name
	}
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim != nil && slices.Contains(p.claims(), v.PersistentVolumeClaim.ClaimName)
	})
}

func (e *eraser) skipList() []string {
	return strings.FieldsFunc(e.Object.Annotations[AnnotationSkip], func(r rune) bool { return r == ',' || r == ' ' })
}

func (e *eraser) skipped(p place) bool { return slices.Contains(e.skipList(), p.name()) }

func (e *eraser) howToSkip(p place) string {
	return fmt.Sprintf("skip it with: kubectl -n %s annotate --overwrite cephcluster %s %s=%s",
		e.Namespace, e.Object.Name, AnnotationSkip, strings.Join(append(e.skipList(), p.name()), ","))
}

// watch reports on a Job that has not succeeded, and deletes a failed one after a while so that it runs again.
func (e *eraser) watch(ctx context.Context, p place, job *task.Task) (_ pass.Report, err error) {
	why, overdue := job.Explain(), job.Age() >= retryAfter
	switch {
	case job.Failed() && overdue:
		err = job.Discard(ctx)
	case len(job.Pods) == 0 && overdue:
		why = fmt.Sprintf("it has no pod; see kubectl -n %s describe job %s", e.Namespace, job.GetName())
	}
	if why == "" {
		return pass.Waiting(ReasonErasing, "Erasing %s", p), err
	}
	return pass.Blocked(ReasonCleanupFailed, "Job %s cannot erase %s, and keeps trying: %s. Or %s",
		job.GetName(), p, why, e.howToSkip(p)), err
}

func summarize(p place, job *task.Task) pass.Report {
	result, found, err := task.Result[cleanupjob.Result](job, cleanupjob.Name)
	if !found || err != nil {
		return finished(ReasonErased, "Erased %s", p)
	}
	report := finished(ReasonErased, "Erased %d disks and %d directories on %s", result.Disks, result.Directories, p)
	if result.Unreadable > 0 {
		report.Message += fmt.Sprintf("; %d disks could not be read, and were left alone", result.Unreadable)
	}
	return report
}
