package cluster

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// summary is what the steps' reports add up to.
type summary struct {
	// gate is the worst report that keeps the cluster from being Ready.
	gate pass.Report
	// aside is a blocked step that does not.
	aside pass.Report
	// resuming is set if steps that spoke for this generation before a restart have not spoken since.
	resuming bool
}

func summarize(object *cephv1.CephCluster, entries map[cephv1.ConditionType]entry) summary {
	var s summary
	unheard := false
	for _, st := range allSteps() {
		if !st.appliesTo(&object.Spec) {
			continue
		}
		e, reported := entries[st.condition]
		stored := cephv1.FindCondition(object.Status.Conditions, st.condition)
		switch {
		case reported && e.generation == object.Generation && st.gatesReady:
			s.gate = pass.Worst(s.gate, e.Report)
		case reported && e.generation == object.Generation:
			s.aside = pass.Worst(s.aside, e.Report)
		case stored != nil && stored.ObservedGeneration == object.Generation:
			s.resuming = true
		case st.gatesReady:
			unheard = true
		}
	}
	// A daemon that is down because it is restarting is the rollout's news, not its own step's.
	if e := entries[conditionRollout]; e.Reason == rollout.ReasonRestarting && e.generation == object.Generation {
		s.gate = pass.Worst(e.Report, s.gate)
	}
	if unheard {
		s.gate = pass.Worst(s.gate, pass.Waiting(ReasonClusterProgressing, "Applying the spec"))
	}
	// With the spec refused or paused, the other steps may never speak.
	if entries[conditionAccepted].State == pass.StateBlocked {
		s.resuming = false
	}
	return s
}

func applyPhase(object *cephv1.CephCluster, entries map[cephv1.ConditionType]entry) {
	s := summarize(object, entries)
	switch teardown, deleting := entries[conditionTeardown]; {
	case deleting:
		setPhase(object, cephv1.PhaseDeleting, cephv1.StateDeleting, ReasonClusterDeleting, teardown.Message)
	case s.resuming:
		return
	default:
		setRunningPhase(object, s)
	}
	if !s.resuming {
		setReadiness(object, s.gate)
	}
}

func setRunningPhase(object *cephv1.CephCluster, s summary) {
	message := s.gate.Message
	if s.gate.IsDone() {
		message = "The cluster is ready"
		if s.aside.State == pass.StateBlocked {
			message += ", but: " + s.aside.Message
		}
	}
	switch external := object.Spec.External.Enable; {
	case external && s.gate.IsDone():
		setPhase(object, cephv1.PhaseConnected, cephv1.StateConnected, ReasonClusterConnected, message)
	case external:
		setPhase(object, cephv1.PhaseConnecting, cephv1.StateConnecting, ReasonClusterConnecting, message)
	case s.gate.IsDone():
		setPhase(object, cephv1.PhaseReady, cephv1.StateCreated, ReasonClusterCreated, message)
	default:
		setPhase(object, cephv1.PhaseProgressing, cephv1.StateCreating, ReasonClusterProgressing, message)
	}
	if s.gate.State == pass.StateBlocked {
		object.Status.State = cephv1.StateError
	}
}

// Each phase has a condition of its name, as in Rook.
func setPhase(object *cephv1.CephCluster, phase cephv1.Phase, state cephv1.ClusterState, reason pass.Reason, message string) {
	status := &object.Status
	for _, other := range []cephv1.ConditionType{cephv1.ConditionProgressing, cephv1.ConditionConnecting, cephv1.ConditionConnected} {
		if string(other) != string(phase) {
			pass.RemoveConditions(&status.Conditions, other)
		}
	}
	if phase != cephv1.PhaseReady {
		pass.SetCondition(&status.Conditions,
			pass.Report{Reason: reason, Message: message}.Condition(cephv1.ConditionType(phase), object.Generation))
	}
	status.Phase, status.State, status.Message, status.ObservedGeneration = phase, state, message, object.Generation
}

func setReadiness(object *cephv1.CephCluster, gate pass.Report) {
	conditions := &object.Status.Conditions
	if gate.IsDone() {
		gate.Reason, gate.Message = ReasonClusterCreated, "The cluster is ready"
	}
	pass.SetReady(conditions, gate, object.Generation)
	gate.SetWhile(conditions, cephv1.ConditionFailure, gate.State == pass.StateBlocked, object.Generation)
}
