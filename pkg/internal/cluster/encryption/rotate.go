package encryption

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/robfig/cron/v3"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// A rotation has no record of its own: the store's entries are its intent, and any later process goes on from them.
//
//	entries (current, next, previous)   then
//	A, B, A                             a Job lets B open the disks too, and B becomes the current one
//	B, B, A                             a Job takes A off the disks, and the two spare entries are deleted

const (
	// rookRotationApp is the app label of Rook's CronJobs, which would kill key slots by their numbers.
	rookRotationApp = "rook-ceph-osd-key-rotation"
	jobsAtOnce      = 4
	jobDeadline     = 10 * time.Minute
	retryJob        = time.Minute
	atOnce          = 50 * time.Millisecond
)

// rotations is one pass's view of them.
type rotations struct {
	c *pass.Cluster
	// schedule is nil while rotation is off. One that has begun is finished all the same.
	schedule cron.Schedule
	jobs     map[string]*task.Task
	// nodes has the node of each OSD that has opened its disks, by id. No other OSD's key slots are changed:
	// a starting pod may have fetched the passphrase that is about to go.
	nodes map[string]string
	// busy counts the rotations that are getting on.
	busy int
	// rookAtWork is set while a Job of Rook's may be changing key slots.
	rookAtWork bool
}

func observeRotations(ctx context.Context, c *pass.Cluster, osds []encryptedOSD) (r *rotations, err error) {
	r = &rotations{c: c, nodes: map[string]string{}}
	if r.jobs, err = task.ListJobs(ctx, c, osdkey.RotationApp); err != nil || len(osds) == 0 {
		return r, err
	}
	if wanted := c.Spec.Security.KeyRotation; wanted.Enabled {
		r.schedule, _ = validation.RotationSchedule(wanted) // validation names a bad one
	}
	for _, job := range r.jobs {
		if !job.Failed() {
			r.busy++
		}
	}
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, map[string]string{kube.LabelApp: daemon.OSD.App()})
	if err != nil {
		return nil, err
	}
	for _, pod := range pods {
		if kube.PodServes(pod) {
			r.nodes[pod.Labels[osdpod.LabelID]] = pod.Spec.NodeName
		}
	}
	pods, err = c.Kube.Pods.List(ctx, c.Namespace, map[string]string{kube.LabelApp: rookRotationApp})
	r.rookAtWork = slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !kube.PodEnded(pod) })
	return r, err
}

// tidy deletes Rook's CronJobs, and the Jobs that serve no rotation. A Job's pod keeps a claim from moving or going.
func (r *rotations) tidy(ctx context.Context, osds []encryptedOSD) error {
	cronJobs, err := r.c.Kube.CronJobs.List(ctx, r.c.Namespace, map[string]string{kube.LabelApp: rookRotationApp})
	for _, cronJob := range cronJobs {
		err, r.rookAtWork = errors.Join(err, r.c.Kube.CronJobs.Delete(ctx, cronJob)), true
	}
	for name, job := range r.jobs {
		if !slices.ContainsFunc(osds, func(osd encryptedOSD) bool { return !osd.settled && r.fits(job, osd) }) {
			err = errors.Join(err, job.Discard(ctx))
			delete(r.jobs, name)
		}
	}
	return err
}

func (r *rotations) nodeOf(osd encryptedOSD) string {
	return r.nodes[osd.deployment.Labels[osdpod.LabelID]]
}

// fits reports whether a Job works on this OSD's disks, where they are now.
func (r *rotations) fits(job *task.Task, osd encryptedOSD) bool {
	notes := job.GetAnnotations()
	return notes[annotationOSD] == osd.uuid && notes[annotationNode] == r.nodeOf(osd) &&
		notes[osdpod.AnnotationKeyPlace] == osd.place.Input()
}

// due returns the zero time for never.
func (r *rotations) due(osd encryptedOSD) time.Time {
	if r.schedule == nil {
		return time.Time{}
	}
	last := osd.history.Rotated
	if last.IsZero() {
		last = osd.deployment.CreationTimestamp.Time
	}
	return r.schedule.Next(last.UTC())
}

func (r *rotations) nextDue(osd encryptedOSD) pass.Report {
	if due := r.due(osd); !due.IsZero() {
		return pass.Report{}.RetryIn(time.Until(due))
	}
	return pass.Report{}
}

func (r *rotations) mayBegin(osd encryptedOSD) bool {
	due := r.due(osd)
	return !due.IsZero() && !time.Now().Before(due) && r.c.Ceph != nil && osd.fault.IsDone() && r.busy < jobsAtOnce &&
		r.hindrance(osd) == ""
}

// hindrance says what an OSD's rotation waits for.
func (r *rotations) hindrance(osd encryptedOSD) string {
	switch {
	case kube.Paused(osd.deployment):
		return "its Deployment to lose the label " + kube.LabelPaused
	case r.nodeOf(osd) == "":
		return "the OSD to run"
	case r.rookAtWork:
		return "Rook's own rotation to end"
	}
	return ""
}

// advance begins an OSD's rotation, or takes it one step on.
func (r *rotations) advance(ctx context.Context, osd encryptedOSD, store osdkey.Store, held osdkey.Passphrases) (pass.Report, error) {
	report := pass.Waiting(ReasonRotating, "Rotating the passphrase of %s", osd.name)
	if why := r.hindrance(osd); why != "" {
		return pass.Waiting(ReasonRotating, "The rotation of the passphrase of %s waits for %s", osd.name, why), nil
	}
	if err := completeEntries(ctx, store, osd.claim, held); err != nil {
		return pass.Blocked(ReasonRotationFailed, "Cannot store the next passphrase of %s: %v", osd.name, err).RetryIn(retryFault), nil
	}
	want := r.job(osd, held)
	job := r.jobs[want.Name]
	switch {
	case job == nil:
		r.busy++
		_, err := task.StartJob(ctx, r.c, want)
		return report, err
	case job.Outdated(want, osdkey.AnnotationPassphrases):
		return report.RetryIn(atOnce), job.Discard(ctx)
	case job.Succeeded():
		return report.RetryIn(atOnce), r.conclude(ctx, osd, store, held, want.Name)
	case job.Failed():
		return failed(osd, job).RetryIn(retryJob), job.RetryAfter(ctx, retryJob)
	case job.Age() > jobDeadline+retryJob:
		return failed(osd, job), job.Discard(ctx)
	case job.Age() > jobDeadline || job.Explain() != "":
		return failed(osd, job).RetryIn(retryJob), nil
	}
	return report.RetryIn(retryJob), nil
}

func failed(osd encryptedOSD, job *task.Task) pass.Report {
	why := job.Explain()
	if why == "" {
		why = fmt.Sprintf("Job %s has not finished; see its pod's Events. The claims must allow a second pod on their node", job.GetName())
	}
	return pass.Blocked(ReasonRotationFailed, "The passphrase of %s is not rotated yet, and is tried again: %s", osd.name, why)
}

// completeEntries makes the spare entries of a rotation that is beginning, and adds them to held.
func completeEntries(ctx context.Context, store osdkey.Store, claim string, held osdkey.Passphrases) error {
	if !held.Rotating() {
		held[osdkey.Next] = osdkey.New()
		if err := passphrase.Add(ctx, store, osdkey.Next.Entry(claim), held[osdkey.Next]); err != nil {
			return err
		}
	}
	if !held.Pending() || held[osdkey.Previous] != "" {
		return nil
	}
	held[osdkey.Previous] = held[osdkey.Current]
	return passphrase.Add(ctx, store, osdkey.Previous.Entry(claim), held[osdkey.Previous])
}

// conclude acts on a Job that has made the key slots agree with held.
func (r *rotations) conclude(ctx context.Context, osd encryptedOSD, store osdkey.Store, held osdkey.Passphrases, job string) error {
	rotation := guard.PassphraseRotation{Store: store, Claim: osd.claim, Job: job}
	if held.Pending() && held.Obsolete() == "" {
		return guard.PromotePassphrase(ctx, r.c, rotation)
	}
	history, err := osd.history.After(ctx, r.c, osd.uuid, held)
	if err != nil {
		return err
	}
	osd.history = history
	if err := guard.DropSparePassphrases(ctx, r.c, rotation); err != nil {
		return err
	}
	if held.Obsolete() != "" {
		r.c.Announce(ctx, ReasonRotated, fmt.Sprintf("Rotated the passphrase of %s. Back up %s again", osd.name, osd.place))
	}
	return nil
}
