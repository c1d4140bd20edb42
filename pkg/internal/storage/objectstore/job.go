package objectstore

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
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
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

// zoneJob runs radosgw-admin for one resource.
type zoneJob struct {
	*storage.Pass
	name   string
	obj    metav1.Object
	status *cephv1.ResourceStatus
	// working says what the Job does, and needs which pools must be active for it.
	working, needs string
	// like is the gateway beside which the Job could run. labels are shared by the Jobs that must not run at once.
	like    daemon.Inputs
	labels  map[string]string
	keyring daemon.Keyring
	// mount gives the pod what else the request needs, and returns the agent's flags for it.
	mount func(*daemon.Pod, rgwzone.Request) []string
	// startRemoval creates a Job that destroys something.
	startRemoval func(context.Context, *batchv1.Job) error
}

func jobName(obj *cephv1.CephObjectStore) string { return JobApp + "-" + obj.Name }

func (s *store) job() zoneJob {
	return zoneJob{
		Pass: s.Pass, name: jobName(s.obj), obj: s.obj, status: &s.obj.Status.ResourceStatus,
		working: "the zone", needs: "the store's pools",
		like: gatewayDaemon(s.Cluster, s.obj).Inputs, labels: map[string]string{LabelStore: s.obj.Name}, keyring: keyringOf(s.obj),
		mount: func(pod *daemon.Pod, request rgwzone.Request) []string {
			if request.Setup == nil {
				return nil
			}
			pod.MountSecret("admin-key", adminSecret(s.obj), adminKeyDir)
			return []string{"--admin-key=" + adminKeyDir}
		},
		startRemoval: func(ctx context.Context, job *batchv1.Job) error {
			return guard.StartZoneRemoval(ctx, s.Cluster, s.Scope, s.obj, job)
		},
	}
}

func (s *store) runJob(ctx context.Context, request rgwzone.Request, salt string) (rgwzone.Result, pass.Report, error) {
	request.Zone = s.obj.Name
	return s.job().run(ctx, request, salt)
}

func (j zoneJob) build(request rgwzone.Request) (*batchv1.Job, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	in := j.like
	// The gateways' own spread must not keep the Job from running beside them.
	in.Placement = cephv1.Placement{NodeAffinity: in.Placement.NodeAffinity, Tolerations: in.Placement.Tolerations}
	in.Resources, in.Labels, in.Annotations = daemon.ToolResources(j.Spec, in.Resources), j.labels, nil
	in.HostNetwork = j.HostNetwork()
	pod := daemon.Task(j.Cluster, JobApp, jobContainer, in)
	pod.MountConfig()
	pod.MountKeyring(j.keyring.Secret)
	args := append([]string{"rgw-zone", "--request=" + daemon.Literal(string(encoded))}, j.mount(pod, request)...)
	pod.Agent(append(args, "--", "--name="+j.keyring.Entity, "--keyring="+cephpod.KeyringPath, "--mon-host=$(ROOK_CEPH_MON_HOST)")...)
	job := pod.Job(j.name)
	// It must also run while the CephCluster is deleted in the foreground.
	job.OwnerReferences = nil
	job.Spec.ActiveDeadlineSeconds = new(int64(jobDeadline / time.Second))
	return job, nil
}

// run sees to it that the request is carried out, and is done once there is a result.
// salt holds what else must run the Job again.
func (j zoneJob) run(ctx context.Context, request rgwzone.Request, salt string) (result rgwzone.Result, report pass.Report, err error) {
	request.Version = rgwzone.Version
	want, err := j.build(request)
	if err != nil {
		return result, report, err
	}
	hash := naming.HashText(kube.Hash(want.Spec) + salt + string(j.obj.GetUID()))
	metav1.SetMetaDataAnnotation(&want.ObjectMeta, annotationRequest, hash)
	switch job, err := task.FindJob(ctx, j.Cluster, JobApp, j.name); {
	case err != nil:
		return result, report, err
	case job != nil && job.Outdated(want, annotationRequest):
		return result, j.running().RetryIn(recheckGateway), job.Discard(ctx)
	case job != nil:
		return j.read(ctx, job)
	}
	// Two at once could each make a realm, or undo each other's change to its period.
	pods, err := j.Kube.Pods.List(ctx, j.Namespace, kube.Merged(j.labels, map[string]string{kube.LabelApp: JobApp}))
	if err != nil || anyAlive(pods) {
		return result, j.running(), err
	}
	if err := j.keyring.Sync(ctx, j.Cluster); err != nil {
		return result, report, err
	}
	return result, j.running(), j.start(ctx, request, hash)
}

func (j zoneJob) start(ctx context.Context, request rgwzone.Request, hash string) error {
	removal := request.Remove
	if request.Leave != nil {
		removal = &request.Leave.Removal
	}
	destroys := removal != nil && !removal.CheckOnly
	if destroys {
		removal.NotAfter = time.Now().Add(removalLapse).UTC().Truncate(time.Second)
	}
	job, err := j.build(request)
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, annotationRequest, hash)
	if destroys {
		return j.startRemoval(ctx, job)
	}
	_, err = task.StartJob(ctx, j.Cluster, job)
	return err
}

func anyAlive(pods []*corev1.Pod) bool {
	return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
	})
}

// running goes on showing the last failure while the same spec is tried again.
func (j zoneJob) running() pass.Report {
	last := cephv1.FindCondition(j.status.Conditions, cephv1.ConditionReady)
	if last != nil && last.ObservedGeneration == j.obj.GetGeneration() {
		switch reason := pass.Reason(last.Reason); reason {
		case ReasonJobFailed, storage.ReasonCannotChange, ReasonRealmKeyRefused:
			return pass.Blocked(reason, "%s", strings.TrimSuffix(last.Message, storage.HowToUndelete(j.obj)))
		case mirrorcheck.ReasonPeerUnreachable:
			return pass.Waiting(reason, "%s", last.Message)
		}
	}
	return pass.Waiting(ReasonSettingUp, "Job %s is at work on %s; it needs %s to be active", j.name, j.working, j.needs)
}

func (j zoneJob) read(ctx context.Context, job *task.Task) (rgwzone.Result, pass.Report, error) {
	result, succeeded, err := task.Result[rgwzone.Result](job, jobContainer)
	why, ended := job.Explain(), job.End()
	switch {
	case err != nil:
		return result, pass.Report{}, fmt.Errorf("read the result of Job %s; delete it to run it again: %w", job.GetName(), err)
	case succeeded:
		return result, pass.Done(""), nil
	case (why == "" || len(job.Pods) > 0) && ended != nil && ended.Reason == batchv1.JobReasonDeadlineExceeded:
		why = fmt.Sprintf("it did not end within %v; check that its pod can start, and that %s are active", jobDeadline, j.needs)
	case why == "" && ended == nil:
		return result, j.running(), nil
	case why == "":
		// Its pod went before it was read.
		return result, j.running(), job.RetryAfter(ctx, recheckGateway)
	}
	return result, pass.Blocked(ReasonJobFailed, "Job %s: %s", job.GetName(), why), job.RetryAfter(ctx, recheckFailure)
}

// forgetAfter deletes a Job that ended this long ago, so that it is run again.
func (j zoneJob) forgetAfter(ctx context.Context, age time.Duration) error {
	job, err := task.FindJob(ctx, j.Cluster, JobApp, j.name)
	if job == nil || err != nil {
		return err
	}
	return job.RetryAfter(ctx, age)
}
