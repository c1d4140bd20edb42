package teardown

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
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
	job, exists, err := e.Kube.Jobs.Get(ctx, e.Namespace, jobName(p))
	if err != nil {
		return pass.Report{}, err
	}
	ours := exists && metav1.IsControlledBy(job, e.Object)
	node := e.nodes[p.Host]
	switch {
	case ours && job.Status.Succeeded > 0:
		return e.summarize(ctx, p, job)
	case e.skipped(p):
		return finished(ReasonNotErased, "Did not erase %s, as the annotation %s asks", p, AnnotationSkip), e.Kube.Jobs.DeleteNamed(ctx, e.Namespace, jobName(p))
	case p.Host != "" && node == nil:
		return finished(ReasonNotErased, "The data on %s stays, because that node has left Kubernetes", p), nil
	case node != nil && !kube.NodeReady(node):
		return pass.Blocked(ReasonNodeUnreachable, "Cannot erase %s, which is not ready; bring it back, or %s", p, e.howToSkip(p)), nil
	case ours:
		return e.watch(ctx, p, job)
	case exists: // an earlier cluster's
		return pass.Waiting(ReasonErasing, "Replacing the old Job %s", job.Name).RetryIn(time.Second), e.Kube.Jobs.Delete(ctx, job)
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

func (e *eraser) podsOf(ctx context.Context, job *batchv1.Job) ([]*corev1.Pod, error) {
	pods, err := e.Kube.Pods.List(ctx, e.Namespace, labels.Set{kube.LabelApp: cleanupApp})
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !metav1.IsControlledBy(pod, job) }), err
}

// watch reports on a Job that has not succeeded, and deletes a failed one after a while so that it runs again.
func (e *eraser) watch(ctx context.Context, p place, job *batchv1.Job) (pass.Report, error) {
	pods, err := e.podsOf(ctx, job)
	if err != nil {
		return pass.Report{}, err
	}
	why := ""
	for _, pod := range pods {
		why = daemon.ExplainPod(pod)
	}
	overdue := time.Since(job.CreationTimestamp.Time) >= retryAfter
	switch {
	case job.Status.Failed > 0 && overdue:
		err = e.Kube.Jobs.Delete(ctx, job)
	case len(pods) == 0 && overdue:
		why = fmt.Sprintf("it has no pod; see kubectl -n %s describe job %s", e.Namespace, job.Name)
	}
	if why == "" {
		return pass.Waiting(ReasonErasing, "Erasing %s", p), err
	}
	return pass.Blocked(ReasonCleanupFailed, "Job %s cannot erase %s, and keeps trying: %s. Or %s", job.Name, p, why, e.howToSkip(p)), err
}

func (e *eraser) summarize(ctx context.Context, p place, job *batchv1.Job) (pass.Report, error) {
	pods, err := e.podsOf(ctx, job)
	for _, pod := range pods {
		var result cleanupjob.Result
		if output, ok := kube.Output(pod, cleanupjob.Name); !ok || json.Unmarshal([]byte(output), &result) != nil {
			continue
		}
		report := finished(ReasonErased, "Erased %d disks and %d directories on %s", result.Disks, result.Directories, p)
		if result.Unreadable > 0 {
			report.Message += fmt.Sprintf("; %d disks could not be read, and were left alone", result.Unreadable)
		}
		return report, nil
	}
	return finished(ReasonErased, "Erased %s", p), err
}
