package objectstore

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// JobApp is the label app on the Jobs that run radosgw-admin.
	JobApp = "corvid-rgw-zone"

	annotationRequest = "corvid/request"
	jobContainer      = "zone"
	adminKeyDir       = "/etc/corvid/admin-key"
	// radosgw-admin waits for ever on PGs that are not active.
	jobDeadline = 5 * time.Minute
	// removalLapse leaves room for a node whose clock is ahead.
	removalLapse = 3 * jobDeadline

	recheckFailure = time.Minute
	recheckRefusal = 5 * time.Minute
	recheckGateway = time.Second
)

func jobName(obj *cephv1.CephObjectStore) string { return JobApp + "-" + obj.Name }

func (s *store) job(request rgwzone.Request) (*batchv1.Job, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	in := gatewayDaemon(s.Cluster, s.obj).Inputs
	// The gateways' own spread must not keep the Job from running beside them.
	in.Placement = cephv1.Placement{NodeAffinity: in.Placement.NodeAffinity, Tolerations: in.Placement.Tolerations}
	in.Resources, in.Labels, in.Annotations = corev1.ResourceRequirements{}, map[string]string{LabelStore: s.obj.Name}, nil
	in.HostNetwork = s.HostNetwork()
	pod := daemon.Task(s.Cluster, JobApp, jobContainer, in)
	pod.MountConfig()
	pod.MountKeyring(keyringOf(s.obj).Secret)
	args := []string{"rgw-zone", "--request=" + daemon.Literal(string(encoded))}
	if request.Setup != nil {
		pod.MountSecret("admin-key", adminSecret(s.obj), adminKeyDir)
		args = append(args, "--admin-key="+adminKeyDir)
	}
	pod.Agent(append(args, "--", "--name="+entity(s.obj), "--keyring="+cephpod.KeyringPath, "--mon-host=$(ROOK_CEPH_MON_HOST)")...)
	job := pod.Job(jobName(s.obj))
	// It must also run while the CephCluster is deleted in the foreground.
	job.OwnerReferences = nil
	job.Spec.ActiveDeadlineSeconds = new(int64(jobDeadline / time.Second))
	return job, nil
}

// runJob sees to it that the request is carried out, and is done once there is a result.
// salt holds what else must run the Job again.
func (s *store) runJob(ctx context.Context, request rgwzone.Request, salt string) (result rgwzone.Result, report pass.Report, err error) {
	request.Version, request.Store = rgwzone.Version, s.obj.Name
	want, err := s.job(request)
	if err != nil {
		return result, report, err
	}
	hash := naming.HashText(kube.Hash(want.Spec) + salt + string(s.obj.UID))
	job, found, err := s.Kube.Jobs.Get(ctx, s.Namespace, want.Name)
	if err != nil {
		return result, report, err
	}
	if found && job.Annotations[annotationRequest] != hash {
		return result, s.jobRunning().RetryIn(recheckGateway), s.Kube.Jobs.Delete(ctx, job)
	}
	if found {
		return s.readJob(ctx, job)
	}
	// Two at once could each make a realm.
	if pods, err := s.jobPods(ctx); err != nil || anyAlive(pods) {
		return result, s.jobRunning(), err
	}
	if err := keyringOf(s.obj).Sync(ctx, s.Cluster); err != nil {
		return result, report, err
	}
	return result, s.jobRunning(), s.startJob(ctx, request, hash)
}

func (s *store) startJob(ctx context.Context, request rgwzone.Request, hash string) error {
	destroys := request.Remove != nil && !request.Remove.CheckOnly
	if destroys {
		request.Remove.NotAfter = time.Now().Add(removalLapse).UTC().Truncate(time.Second)
	}
	job, err := s.job(request)
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, annotationRequest, hash)
	if destroys {
		return guard.StartZoneRemoval(ctx, s.Cluster, s.Scope, s.obj, job)
	}
	_, err = s.Kube.Jobs.Create(ctx, job)
	return err
}

func (s *store) jobPods(ctx context.Context) ([]*corev1.Pod, error) {
	return s.Kube.Pods.List(ctx, s.Namespace, map[string]string{kube.LabelApp: JobApp, LabelStore: s.obj.Name})
}

func anyAlive(pods []*corev1.Pod) bool {
	for _, pod := range pods {
		if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
			return true
		}
	}
	return false
}

// jobRunning goes on showing the last failure while the same spec is tried again.
func (s *store) jobRunning() pass.Report {
	last := cephv1.FindCondition(s.obj.Status.Conditions, cephv1.ConditionReady)
	if last != nil && last.ObservedGeneration == s.obj.Generation &&
		(last.Reason == string(ReasonJobFailed) || last.Reason == string(storage.ReasonCannotChange)) {
		return pass.Blocked(pass.Reason(last.Reason), "%s", last.Message)
	}
	return pass.Waiting(ReasonSettingUp, "Job %s is at work on the zone; it needs the store's pools to be active", jobName(s.obj))
}

func (s *store) readJob(ctx context.Context, job *batchv1.Job) (result rgwzone.Result, report pass.Report, err error) {
	pods, err := s.jobPods(ctx)
	if err != nil {
		return result, report, err
	}
	why := ""
	for _, pod := range pods {
		if !metav1.IsControlledBy(pod, job) {
			continue
		}
		if output, succeeded := kube.Output(pod, jobContainer); succeeded {
			if err := json.Unmarshal([]byte(output), &result); err != nil {
				return result, report, fmt.Errorf("read the result of Job %s; delete it to run it again: %w", job.Name, err)
			}
			return result, pass.Done(""), nil
		}
		why = daemon.ExplainPod(pod)
	}
	ended := jobEnd(job)
	switch {
	case ended != nil && ended.Reason == batchv1.JobReasonDeadlineExceeded:
		why = fmt.Sprintf("it did not end within %v; check that its pod can start, and that the store's pools are active", jobDeadline)
	case why == "" && ended == nil:
		return result, s.jobRunning(), nil
	case why == "":
		// Its pod went before it was read.
		return result, s.jobRunning(), s.forgetJobAfter(ctx, recheckGateway)
	}
	return result, pass.Blocked(ReasonJobFailed, "Job %s: %s", job.Name, why), s.forgetJobAfter(ctx, recheckFailure)
}

func jobEnd(job *batchv1.Job) *batchv1.JobCondition {
	for _, condition := range job.Status.Conditions {
		if (condition.Type == batchv1.JobComplete || condition.Type == batchv1.JobFailed) && condition.Status == corev1.ConditionTrue {
			return &condition
		}
	}
	return nil
}

// forgetJobAfter deletes a Job that ended this long ago, so that it is run again.
func (s *store) forgetJobAfter(ctx context.Context, age time.Duration) error {
	job, found, err := s.Kube.Jobs.Get(ctx, s.Namespace, jobName(s.obj))
	if !found {
		return err
	}
	if ended := jobEnd(job); ended == nil || time.Since(ended.LastTransitionTime.Time) < age {
		return nil
	}
	return s.Kube.Jobs.Delete(ctx, job)
}
