// Package task runs a Job or a bare Pod to its end: it starts one, replaces it when its inputs change, says why it is
// stuck, and reads its result. daemon.Task builds the pod. Kubernetes retries nothing: a task runs again once it is discarded.
package task

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Task is a Job with its pods, or a bare Pod, as last seen.
type Task struct {
	metav1.Object
	// Pods are the Job's, or the bare Pod itself.
	Pods   []*corev1.Pod
	job    *batchv1.Job
	client *kube.Client
	// refusal is why the API server takes no pod of the Job.
	refusal string
}

// StartPod returns the pod of this name, which it creates if there is none.
func StartPod(ctx context.Context, c *pass.Cluster, want *corev1.Pod) (*Task, error) {
	pod, err := c.Kube.Pods.Ensure(ctx, want)
	return &Task{Object: pod, Pods: []*corev1.Pod{pod}, client: c.Kube}, err
}

// StartJob creates a Job. One that destroys data is started by package guard instead.
func StartJob(ctx context.Context, c *pass.Cluster, want *batchv1.Job) (*Task, error) {
	job, err := c.Kube.Jobs.Create(ctx, want)
	return &Task{Object: job, job: job, client: c.Kube}, err
}

// FindJob returns nil if there is no such Job.
func FindJob(ctx context.Context, c *pass.Cluster, app, name string) (*Task, error) {
	job, found, err := c.Kube.Jobs.Get(ctx, c.Namespace, name)
	if !found {
		return nil, err
	}
	tasks, err := withPods(ctx, c, app, job)
	return tasks[name], err
}

// ListJobs returns the Jobs that have an app label, by name.
func ListJobs(ctx context.Context, c *pass.Cluster, app string) (map[string]*Task, error) {
	jobs, err := c.Kube.Jobs.List(ctx, c.Namespace, map[string]string{kube.LabelApp: app})
	if err != nil {
		return nil, err
	}
	return withPods(ctx, c, app, jobs...)
}

func withPods(ctx context.Context, c *pass.Cluster, app string, jobs ...*batchv1.Job) (map[string]*Task, error) {
	tasks := make(map[string]*Task, len(jobs))
	for _, job := range jobs {
		tasks[job.Name] = &Task{Object: job, job: job, client: c.Kube}
	}
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, map[string]string{kube.LabelApp: app})
	for _, pod := range pods {
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil && tasks[owner.Name] != nil && tasks[owner.Name].GetUID() == owner.UID {
			tasks[owner.Name].Pods = append(tasks[owner.Name].Pods, pod)
		}
	}
	if err != nil {
		return tasks, err
	}
	findRefusal(ctx, c, sliceutil.Map(jobs, func(job *batchv1.Job) *Task { return tasks[job.Name] }))
	return tasks, nil
}

// findRefusal explains the Jobs that Kubernetes has taken up and made no pod for. Those of one app differ little, so one is tried.
func findRefusal(ctx context.Context, c *pass.Cluster, tasks []*Task) {
	podless := slices.DeleteFunc(tasks, func(t *Task) bool {
		status := t.job.Status
		return len(t.Pods) > 0 || status.StartTime == nil || status.Active+status.Succeeded+status.Failed > 0
	})
	if len(podless) == 0 {
		return
	}
	job := podless[0].job
	owner := metav1.NewControllerRef(job, batchv1.SchemeGroupVersion.WithKind("Job"))
	refusal, err := daemon.WhyTemplateRefused(ctx, c.Kube, c.Namespace, owner, &job.Spec.Template)
	if err != nil {
		c.Log.WithError(err).WithField("job", job.Name).Debug("Cannot learn why a Job has no pod")
	}
	for _, t := range podless {
		t.refusal = refusal
	}
}

// Outdated reports whether the task was started for other inputs than those whose hash want has in this annotation.
func (t *Task) Outdated(want metav1.Object, annotation string) bool {
	return t.GetAnnotations()[annotation] != want.GetAnnotations()[annotation]
}

// Age is how long ago the task was started.
func (t *Task) Age() time.Duration { return time.Since(t.GetCreationTimestamp().Time) }

// Active reports whether a Job has a pod at work.
func (t *Task) Active() bool { return t.job != nil && t.job.Status.Active > 0 }

// Expires reports whether Kubernetes removes a Job some time after its end.
func (t *Task) Expires() bool { return t.job != nil && t.job.Spec.TTLSecondsAfterFinished != nil }

// Succeeded reports whether a Job has. It holds even after the pod has gone with its result.
func (t *Task) Succeeded() bool { return t.job != nil && t.job.Status.Succeeded > 0 }

// Failed reports whether the task has ended badly.
func (t *Task) Failed() bool {
	if t.job == nil {
		return t.Pods[0].Status.Phase == corev1.PodFailed
	}
	end := t.End()
	return t.job.Status.Failed > 0 || end != nil && end.Type == batchv1.JobFailed
}

// End returns the condition by which a Job has ended, or nil.
func (t *Task) End() *batchv1.JobCondition {
	if t.job == nil {
		return nil
	}
	for _, c := range t.job.Status.Conditions {
		if (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue {
			return &c
		}
	}
	return nil
}

// Explain says what keeps the task from succeeding, and the next step. It is empty if the task runs or is only starting.
func (t *Task) Explain() string {
	for _, pod := range slices.Backward(t.Pods) {
		if why := daemon.ExplainPod(pod); why != "" {
			return why
		}
	}
	if t.refusal != "" {
		return "its pod is refused: " + t.refusal
	}
	return ""
}

// Result decodes the JSON that a container left as its termination message, once the container has succeeded.
func Result[T any](t *Task, container string) (result T, succeeded bool, err error) {
	for _, pod := range t.Pods {
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if ended := status.State.Terminated; status.Name == container && ended != nil && ended.ExitCode == 0 {
				err = json.Unmarshal([]byte(ended.Message), &result)
				return result, true, err
			}
		}
	}
	return result, false, nil
}

// Discard deletes the task, so that it can be started again. A bare Pod goes at once: on a dead node it would terminate for ever.
func (t *Task) Discard(ctx context.Context) error {
	if t.job != nil {
		return t.client.Jobs.Delete(ctx, t.job)
	}
	return t.client.Pods.ForceDelete(ctx, t.Pods[0])
}

// RetryAfter discards a Job that ended this long ago.
func (t *Task) RetryAfter(ctx context.Context, pause time.Duration) error {
	if end := t.End(); end == nil || time.Since(end.LastTransitionTime.Time) < pause {
		return nil
	}
	return t.Discard(ctx)
}
