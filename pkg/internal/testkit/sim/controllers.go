package sim

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// Kubernetes takes this long to react to anything.
	reaction           = 100 * time.Millisecond
	annotationTemplate = "sim/template"
)

// Dawdle has Kubernetes take this much longer to react. Each reaction looks at all objects, so fewer save time in a large world.
func (w *World) Dawdle(d time.Duration) { w.dawdle.Store(int64(d)) }

// runKubernetes plays the controller manager, the scheduler and every kubelet.
func (w *World) runKubernetes() {
	for sleep(w.ctx.Done(), reaction+time.Duration(w.dawdle.Load())) {
		_, changed := w.store.since(0)
		w.collectGarbage()
		owned := map[types.UID][]*corev1.Pod{}
		for _, pod := range all[*corev1.Pod](w, pods) {
			if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
				owned[owner.UID] = append(owned[owner.UID], pod)
			}
		}
		for _, deployment := range all[*appsv1.Deployment](w, deployments) {
			w.syncDeployment(deployment, owned[deployment.UID])
		}
		for _, job := range all[*batchv1.Job](w, jobs) {
			w.syncJob(job, owned[job.UID])
		}
		for _, set := range all[*appsv1.DaemonSet](w, daemonSets) {
			w.syncDaemonSet(set, owned[set.UID])
		}
		w.schedule()
		var tick <-chan time.Time
		if w.runNodes() {
			tick = time.After(time.Second)
		}
		select {
		case <-changed:
		case <-tick:
		case <-w.poke:
		case <-w.ctx.Done():
		}
	}
}

func all[T object](w *World, resource resourceID) []T {
	objects, _ := w.store.list(resource, "")
	typed := make([]T, len(objects))
	for i, obj := range objects {
		typed[i] = obj.(T)
	}
	return typed
}

// everything returns the objects that keep picks, by resource.
func (s *store) everything(keep func(object) bool) map[resourceID][]object {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := map[resourceID][]object{}
	for resource, objects := range s.objects {
		for _, obj := range objects {
			if keep(obj) {
				found[resource] = append(found[resource], obj)
			}
		}
	}
	return found
}

func (w *World) removeAll(keep func(object) bool) {
	for resource, objects := range w.store.everything(keep) {
		for _, obj := range objects {
			w.store.remove(resource, obj, false)
		}
	}
}

func (w *World) collectGarbage() {
	exists := map[types.UID]bool{}
	owned := w.store.everything(func(obj object) bool {
		exists[obj.GetUID()] = true
		return len(obj.GetOwnerReferences()) > 0
	})
	for resource, objects := range owned {
		for _, obj := range objects {
			if !slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return exists[ref.UID] }) {
				w.store.remove(resource, obj, false)
			}
		}
	}
}

// templateHash is remembered per generation, since hashing is the dearest part of a round.
func (w *World) templateHash(owner object, template *corev1.PodTemplateSpec) string {
	key := generationOf{owner.GetUID(), owner.GetGeneration()}
	if w.templates[key] == "" {
		w.templates[key] = kube.Hash(template)
	}
	return w.templates[key]
}

type generationOf struct {
	uid        types.UID
	generation int64
}

func (w *World) spawn(owner object, ownerKind string, template *corev1.PodTemplateSpec, node string) (refused bool) {
	pod := &corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: *template.Spec.DeepCopy()}
	pod.Name, pod.GenerateName, pod.Namespace = "", owner.GetName()+"-", owner.GetNamespace()
	pod.OwnerReferences = []metav1.OwnerReference{{Kind: ownerKind, Name: owner.GetName(), UID: owner.GetUID(), Controller: new(true)}}
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, annotationTemplate, w.templateHash(owner, template))
	if ownerKind == "Job" {
		pod.Labels = kube.Merged(pod.Labels, map[string]string{"job-name": owner.GetName(), batchv1.JobNameLabel: owner.GetName()})
	}
	if node != "" {
		pod.Spec.NodeName = node
	}
	// A terminating namespace refuses the pod, as it does a real controller's.
	_, err := w.store.create(pods, pod)
	return err != nil
}

func (w *World) syncDeployment(d *appsv1.Deployment, owned []*corev1.Pod) {
	hash, want := w.templateHash(d, &d.Spec.Template), int32(1)
	if d.Spec.Replicas != nil {
		want = *d.Spec.Replicas
	}
	status, older := appsv1.DeploymentStatus{ObservedGeneration: d.Generation}, false
	for _, pod := range owned {
		current := pod.Annotations[annotationTemplate] == hash
		older = older || !current
		switch {
		case pod.DeletionTimestamp != nil:
		case !current || status.Replicas >= want:
			w.store.remove(pods, pod, false)
		default:
			status.Replicas++
			if podReady(pod) {
				status.ReadyReplicas++
			}
		}
	}
	if status.Replicas < want && (!older || d.Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType) {
		w.spawn(d, "ReplicaSet", &d.Spec.Template, "")
	}
	status.UpdatedReplicas, status.AvailableReplicas = status.Replicas, status.ReadyReplicas
	if s := d.Status; s.ObservedGeneration != status.ObservedGeneration || s.Replicas != status.Replicas ||
		s.ReadyReplicas != status.ReadyReplicas {
		mutate(w.store, deployments, d, func(d *appsv1.Deployment) { d.Status = status })
	}
}

func podReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func (w *World) syncJob(job *batchv1.Job, owned []*corev1.Pod) {
	if len(job.Status.Conditions) > 0 {
		return
	}
	status := batchv1.JobStatus{StartTime: &job.CreationTimestamp}
	for _, pod := range owned {
		switch {
		case pod.Status.Phase == corev1.PodSucceeded:
			status.Succeeded++
		case pod.Status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil:
			status.Failed++
		default:
			status.Active++
		}
	}
	status.Failed = max(status.Failed, job.Status.Failed)
	end := func(kind batchv1.JobConditionType, reason string) {
		status.Conditions = []batchv1.JobCondition{
			{Type: kind, Status: corev1.ConditionTrue, Reason: reason, LastTransitionTime: metav1.Now()},
		}
		if ttl := job.Spec.TTLSecondsAfterFinished; ttl != nil {
			go w.expire(job, time.Duration(*ttl)*time.Second)
		}
	}
	refused := false
	switch limit := job.Spec.BackoffLimit; {
	case status.Succeeded > 0:
		end(batchv1.JobComplete, "")
		status.CompletionTime = new(metav1.Now())
	case limit != nil && status.Failed > *limit:
		end(batchv1.JobFailed, batchv1.JobReasonBackoffLimitExceeded)
	case status.Active == 0:
		refused = w.spawn(job, "Job", &job.Spec.Template, "")
	}
	if s := job.Status; len(status.Conditions) > 0 || s.Active != status.Active || s.Failed != status.Failed ||
		refused && s.StartTime == nil {
		mutate(w.store, jobs, job, func(job *batchv1.Job) { job.Status = status })
	}
}

func (w *World) expire(job *batchv1.Job, ttl time.Duration) {
	if sleep(w.ctx.Done(), ttl) {
		// It may have gone already.
		_ = w.store.delete(jobs, job.Namespace, job.Name, *metav1.NewPreconditionDeleteOptions(string(job.UID)))
	}
}
