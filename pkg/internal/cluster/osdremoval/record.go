package osdremoval

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// Phase is how far a Removal has come.
type Phase string

const (
	// Draining means that the OSD is out, and runs until its data has moved.
	Draining Phase = "Draining"
	// Stopping means that Ceph has called it safe to destroy, and that it must not run.
	Stopping Phase = "Stopping"
	// Destroyed means that its id waits for a new disk.
	Destroyed Phase = "Destroyed"
)

// Removal is the stored intent for one OSD. It is written before the step that its phase names.
type Removal struct {
	ID    int    `json:"id"`
	UUID  string `json:"uuid"`
	Goal  Goal   `json:"goal"`
	Phase Phase  `json:"phase"`
	// WasIn says whether cancelling has to mark the OSD in.
	WasIn bool `json:"wasIn,omitempty"`
	// Bucket and Claims are noted at the start, since the purge leaves no trace of them.
	Bucket string  `json:"bucket,omitempty"`
	Claims []Claim `json:"claims,omitempty"`
	// Succeeded is when the OSD that has taken the id was first seen to run.
	Succeeded time.Time `json:"succeeded,omitzero"`
}

// Claim is one of an OSD's PersistentVolumeClaims.
type Claim struct {
	Name string    `json:"name"`
	UID  types.UID `json:"uid"`
}

// Removals are those under way, by the OSD's UUID.
type Removals map[string]Removal

// Record is where Removals are stored.
var Record = kube.Record[Removals]{Name: "corvid-osd-removals", Version: 1}

// Find returns the removal of the OSD that has, or last had, an id.
func (rs Removals) Find(id int) (Removal, bool) {
	for _, key := range slices.Sorted(maps.Keys(rs)) {
		if rs[key].ID == id {
			return rs[key], true
		}
	}
	return Removal{}, false
}

func (rs Removals) holds() map[string]string {
	holds := map[string]string{}
	for _, r := range rs {
		switch {
		case r.Goal == Retire:
			holds[r.UUID] = fmt.Sprintf("osd.%d is out, and removeOSDsIfOutAndSafeToRemove has deleted its Deployment", r.ID)
		case r.Goal == Migrate && r.Phase != Draining:
			holds[r.UUID] = fmt.Sprintf("osd.%d is being migrated", r.ID)
		case r.Phase != Draining:
			holds[r.UUID] = fmt.Sprintf("osd.%d is being removed", r.ID)
		}
	}
	return holds
}

// publishHolds derives the holds from the record, so that a kill between the two writes mends itself.
func publishHolds(ctx context.Context, c *pass.Cluster, removals Removals) error {
	want := removals.holds()
	have, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, osdpod.HoldsName)
	switch {
	case err != nil || !found && len(want) == 0:
	case !found:
		meta := c.Meta(osdpod.HoldsName)
		meta.Labels = map[string]string{kube.LabelCluster: c.Namespace}
		_, err = c.Kube.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: meta, Data: want})
	case len(want) == 0:
		err = c.Kube.ConfigMaps.Delete(ctx, have)
	case !maps.Equal(have.Data, want):
		have.Data = want
		_, err = c.Kube.ConfigMaps.Update(ctx, have)
	}
	return err
}
