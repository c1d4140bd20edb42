// Package drain lets one failure domain at a time be drained of its OSDs.
//
// One PodDisruptionBudget does all of it, and holds its own state in an annotation. Every change
// is therefore a single write, guarded by a resourceVersion that each eviction also advances, so
// neither a kill nor a stale cache can leave two domains open.
package drain

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// BudgetName names the PodDisruptionBudget of a cluster's OSDs.
	BudgetName = "rook-ceph-osd"
	// MaintenanceAnnotation, on a CephCluster, names a node whose failure domain is to be opened
	// before the first eviction. It works where drains are not guarded, too.
	MaintenanceAnnotation = pass.MaintenanceAnnotation

	stateAnnotation = "corvid/drain"
	stateVersion    = 1
)

// Mode says which OSDs the budget lets go.
type Mode string

const (
	// Normal lets any one OSD go.
	Normal Mode = "Normal"
	// Draining lets all OSDs of one failure domain go, and no other.
	Draining Mode = "Draining"
	// Shut lets no OSD go.
	Shut Mode = "Shut"
)

// Domain is a CRUSH bucket.
type Domain struct {
	Type string `json:"type"`
	Name string `json:"name"`
}

func (d Domain) String() string { return d.Type + " " + d.Name }

// State is all that the budget is built from.
type State struct {
	Version int  `json:"version"`
	Mode    Mode `json:"mode"`
	// Domain is set from the first eviction until its OSDs are back and PGs are clean.
	Domain Domain `json:"domain,omitzero"`
	// Open lists the OSDs of Domain while Mode is Draining.
	Open []int `json:"open,omitempty"`
	// Excused lists down OSDs that Ceph no longer needs. They do not use up the budget.
	Excused []int `json:"excused,omitempty"`
	// Maintenance is the node whose request for maintenance has been granted.
	Maintenance string `json:"maintenance,omitempty"`
	// EvictUnready lets pods that are not ready go, whatever the mode.
	EvictUnready bool `json:"evictUnready,omitempty"`
	// ShutUntil keeps the budget shut while a stop that is already decided takes effect.
	ShutUntil time.Time `json:"shutUntil,omitzero"`
}

// StateOf reads a budget's state. A budget made by Rook or by hand, or none, counts as shut with
// no history, from which every other state is reached only after live checks.
func StateOf(budget *policyv1.PodDisruptionBudget) (State, error) {
	unknown := State{Version: stateVersion, Mode: Shut}
	if budget == nil {
		return unknown, nil
	}
	s, err := envelope.Decode[State](budget.Annotations[stateAnnotation], stateVersion)
	if errors.Is(err, envelope.ErrNewer) {
		return State{}, fmt.Errorf("PodDisruptionBudget %s/%s: %w, or delete the budget", budget.Namespace, budget.Name, err)
	}
	if err != nil || s.Version < 1 {
		return unknown, nil
	}
	return s, nil
}

func (s State) shut() State {
	s.Mode, s.Open, s.EvictUnready = Shut, nil, false
	return s
}

func (s State) inDrain() bool { return s.Domain != Domain{} }

// budget selects by OSD id, not by topology label: labels are fixed when an OSD is made, and
// Ceph's CRUSH map is what places the data.
func (s State) budget(namespace string) (*policyv1.PodDisruptionBudget, error) {
	text, err := json.Marshal(s)
	if err != nil {
		return nil, fmt.Errorf("encode the state of the OSD budget: %w", err)
	}
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app": osdpod.App}}
	if free := sliceutil.Union(s.Open, s.Excused); len(free) > 0 {
		selector.MatchExpressions = []metav1.LabelSelectorRequirement{
			{Key: osdpod.LabelID, Operator: metav1.LabelSelectorOpNotIn, Values: sliceutil.Map(free, strconv.Itoa)},
		}
	}
	allowed := intstr.FromInt32(0)
	if s.Mode == Normal {
		allowed = intstr.FromInt32(1)
	}
	spec := policyv1.PodDisruptionBudgetSpec{Selector: selector, MaxUnavailable: &allowed}
	if s.EvictUnready {
		spec.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
	}
	return &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   namespace,
			Name:        BudgetName,
			Labels:      map[string]string{"app": osdpod.App, "rook_cluster": namespace},
			Annotations: map[string]string{stateAnnotation: string(text)},
		},
		Spec: spec,
	}, nil
}
