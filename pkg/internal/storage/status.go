package storage

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// IsSettled reports whether the resource is as its spec wants it, and is to stay.
func (l *Loop[T]) IsSettled(obj T) bool {
	return obj.GetDeletionTimestamp() == nil && IsSettled(l.kind.Status(obj), obj.GetGeneration())
}

// lastDone returns what a settled resource's own step last said.
func lastDone(status *cephv1.ResourceStatus) string {
	if applied := cephv1.FindCondition(status.Conditions, conditionApplied); applied != nil {
		return applied.Message
	}
	return status.Message
}

// writeStatus stores the report, with the status fields that a step has filled in on next.
func (l *Loop[T]) writeStatus(ctx context.Context, obj, next T, report pass.Report) error {
	return l.writeVerdict(ctx, obj, next, report, pass.Done(""))
}

// writeVerdict also takes the report on the resource's pools. One that cannot be used is the cause of whatever the step waits for.
func (l *Loop[T]) writeVerdict(ctx context.Context, obj, next T, own, usable pass.Report) error {
	report := pass.Worst(own, usable)
	if own.State == pass.StateWaiting && !usable.IsDone() {
		report.Reason, report.Message = usable.Reason, usable.Message
	}
	before := cephv1.FindCondition(l.kind.Status(obj).Conditions, cephv1.ConditionReady)
	next = next.DeepCopyObject().(T)
	status := l.kind.Status(next)
	l.record(status, obj, report)
	own.SetWhile(&status.Conditions, conditionApplied, own.IsDone() && !report.IsDone(), obj.GetGeneration())
	if l.kind.SetStatus != nil {
		l.kind.SetStatus(next, status)
	}
	become := func(patched T) { reflect.ValueOf(patched).Elem().Set(reflect.ValueOf(next).Elem()) }
	if _, err := l.resource.PatchStatus(ctx, obj, become); err != nil {
		return err
	}
	if before == nil && report.IsDone() || before != nil && before.Reason == string(report.Reason) {
		return nil
	}
	l.announce(ctx, obj, report)
	return nil
}

func (l *Loop[T]) announce(ctx context.Context, obj T, report pass.Report) {
	about, severity := kube.Reference(l.kind.Kind, obj), corev1.EventTypeNormal
	about.APIVersion = l.kind.GroupVersion.String()
	if report.State == pass.StateBlocked || report.Reason == pass.ReasonCallFailed {
		severity = corev1.EventTypeWarning
	}
	l.env.Kube.Event(ctx, about, severity, string(report.Reason), report.Message)
}

func (l *Loop[T]) announceUnserved(ctx context.Context, obj T) error {
	if l.kind.Unserved == nil {
		return nil
	}
	report, err := l.kind.Unserved(ctx, l.env.Kube, obj)
	if err == nil && !report.IsDone() && l.unserved.Get(obj.GetUID()) != report.Message {
		l.unserved.Set(obj.GetUID(), report.Message)
		l.announce(ctx, obj, report)
	}
	return err
}

func (l *Loop[T]) record(status *cephv1.ResourceStatus, obj T, report pass.Report) {
	rememberRook(status)
	pass.SetReady(&status.Conditions, report, obj.GetGeneration())
	status.Message = cephv1.FindCondition(status.Conditions, cephv1.ConditionReady).Message
	status.ObservedGeneration = obj.GetGeneration()
	status.Warnings = nil
	for _, warning := range report.Warnings {
		status.Warnings = append(status.Warnings, cephv1.Warning{Reason: string(warning.Reason), Message: warning.Message})
	}
	switch {
	case obj.GetDeletionTimestamp() != nil:
		status.Phase = cephv1.PhaseDeleting
	case report.State == pass.StateBlocked:
		status.Phase = l.kind.FailurePhase
	case report.State == pass.StateWaiting:
		status.Phase = cephv1.PhaseProgressing
	default:
		status.Phase = cephv1.PhaseReady
	}
	held := status.Phase == cephv1.PhaseDeleting && report.State == pass.StateBlocked
	report.SetWhile(&status.Conditions, l.kind.BlockedCondition, held, obj.GetGeneration())
}
