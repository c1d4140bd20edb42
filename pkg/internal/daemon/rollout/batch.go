package rollout

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

var batchRecord = kube.Record[batch]{Name: "corvid-rollout", Version: 1}

// batch is the daemons that the gate has stopped and not yet seen return. It is
// stored before they are touched.
type batch struct {
	ID      string      `json:"id,omitempty"`
	Kind    daemon.Kind `json:"kind,omitempty"`
	Members []member    `json:"members,omitempty"`
	Started time.Time   `json:"started,omitzero"`
	// Stopped keeps all who were members, for the next batch to check that Ceph has seen them return.
	Stopped []member `json:"stopped,omitempty"`
	// Upgrade is set if they got a new Ceph. Returned is when the last of them was seen back.
	Upgrade  bool      `json:"upgrade,omitempty"`
	Returned time.Time `json:"returned,omitzero"`
	// Unguarded is why the members were stopped without Ceph's consent.
	Unguarded string `json:"unguarded,omitempty"`
	// Refused is since when Ceph has refused to let the next OSD stop.
	Refused time.Time `json:"refused,omitzero"`
	// RefusedStop says which stop that was, so that the time served for another does not count.
	RefusedStop string `json:"refusedStop,omitempty"`
}

type member struct {
	Deployment string    `json:"deployment"`
	UID        types.UID `json:"uid"`
	ID         string    `json:"id"`
	// Incarnation tells the daemon that was stopped from its successor: a mon's
	// election epoch, a mgr's gid, or the epoch at which an OSD booted.
	Incarnation uint64 `json:"life,omitempty"`
}

// Restarting returns the ids of the daemons of a kind that the gate has stopped and not yet seen return.
func Restarting(ctx context.Context, c *pass.Cluster, kind daemon.Kind) ([]string, error) {
	stored, err := batchRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil || stored.Value.Kind != kind {
		return nil, err
	}
	return sliceutil.Map(stored.Value.Members, func(m member) string { return m.ID }), nil
}

// noteOn returns the note for a member that is about to get a new template.
func (b batch) noteOn(t target) *stopped {
	m := b.member(t.Name)
	note := &stopped{Batch: b.ID, Incarnation: m.Incarnation, Since: time.Now()}
	switch template := t.have.Spec.Template; {
	case t.stopped != nil:
		note.Working = t.stopped.Working
	case template.Annotations[annotationBatch] != b.ID && t.have.UID == m.UID:
		note.Working = &workingPod{
			Template: template, Inputs: t.have.Annotations[annotationInputs], CephVersion: t.have.Labels[daemon.LabelCephVersion],
		}
	}
	return note
}

// mendRecord makes the record agree with the Deployments' notes, in case it was lost or an older one was put back.
func (g *gate) mendRecord(ctx context.Context) error {
	noted, b := g.noted(), &g.stored.Value
	if len(noted) == 0 {
		return nil
	}
	if !slices.ContainsFunc(noted, func(t target) bool { return t.stopped.Batch == b.ID }) {
		*b = batch{ID: noted[0].stopped.Batch, Kind: noted[0].Kind, Started: noted[0].stopped.Since}
	}
	for _, t := range noted {
		if t.stopped.Batch == b.ID && !b.has(t.Name) {
			b.Members = append(b.Members, member{Deployment: t.Name, UID: t.have.UID, ID: t.ID, Incarnation: t.stopped.Incarnation})
		}
	}
	return g.stored.Save(ctx)
}

func (s survey) noted() []target { return s.where(func(t target) bool { return t.stopped != nil }) }

func (b batch) member(deployment string) member {
	return b.Members[slices.IndexFunc(b.Members, func(m member) bool { return m.Deployment == deployment })]
}

func (b batch) has(deployment string) bool {
	return slices.ContainsFunc(b.Members, func(m member) bool { return m.Deployment == deployment })
}
