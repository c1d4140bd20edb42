package objectstore

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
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
	request.Version, request.Zone = rgwzone.Version, s.obj.Name
	want, err := s.job(request)
	if err != nil {
		return result, report, err
	}
	hash := naming.HashText(kube.Hash(want.Spec) + salt + string(s.obj.UID))
	metav1.SetMetaDataAnnotation(&want.ObjectMeta, annotationRequest, hash)
	switch job, err := task.FindJob(ctx, s.Cluster, JobApp, want.Name); {
	case err != nil:
		return result, report, err
	case job != nil && job.Outdated(want, annotationRequest):
		return result, s.jobRunning().RetryIn(recheckGateway), job.Discard(ctx)
	case job != nil:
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
	_, err = task.StartJob(ctx, s.Cluster, job)
	return err
}

func (s *store) jobPods(ctx context.Context) ([]*corev1.Pod, error) {
	return s.Kube.Pods.List(ctx, s.Namespace, map[string]string{kube.LabelApp: JobApp, LabelStore: s.obj.Name})
}

func anyAlive(pods []*corev1.Pod) bool {
	return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
	})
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

func (s *store) readJob(ctx context.Context, job *task.Task) (rgwzone.Result, pass.Report, error) {
	result, succeeded, err := task.Result[rgwzone.Result](job, jobContainer)
	why, ended := job.Explain(), job.End()
	switch {
	case err != nil:
		return result, pass.Report{}, fmt.Errorf("read the result of Job %s; delete it to run it again: %w", job.GetName(), err)
	case succeeded:
		return result, pass.Done(""), nil
	case ended != nil && ended.Reason == batchv1.JobReasonDeadlineExceeded:
		why = fmt.Sprintf("it did not end within %v; check that its pod can start, and that the store's pools are active", jobDeadline)
	case why == "" && ended == nil:
		return result, s.jobRunning(), nil
	case why == "":
		// Its pod went before it was read.
		return result, s.jobRunning(), job.RetryAfter(ctx, recheckGateway)
	}
	return result, pass.Blocked(ReasonJobFailed, "Job %s: %s", job.GetName(), why), job.RetryAfter(ctx, recheckFailure)
}

// forgetJobAfter deletes a Job that ended this long ago, so that it is run again.
func (s *store) forgetJobAfter(ctx context.Context, age time.Duration) error {
	job, err := task.FindJob(ctx, s.Cluster, JobApp, jobName(s.obj))
	if job == nil || err != nil {
		return err
	}
	return job.RetryAfter(ctx, age)
}
