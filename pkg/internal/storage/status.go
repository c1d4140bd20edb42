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

// writeStatus stores the report, with the status fields that a step has filled in on next.
func (l *Loop[T]) writeStatus(ctx context.Context, obj, next T, report pass.Report) error {
	before := cephv1.FindCondition(l.kind.Status(obj).Conditions, cephv1.ConditionReady)
	next = next.DeepCopyObject().(T)
	status := l.kind.Status(next)
	l.record(status, obj, report)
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
	about, severity := kube.Reference(l.kind.Kind, obj), corev1.EventTypeNormal
	about.APIVersion = l.kind.GroupVersion.String()
	if report.State == pass.StateBlocked || report.Reason == pass.ReasonCallFailed {
		severity = corev1.EventTypeWarning
	}
	l.env.Kube.Event(ctx, about, severity, string(report.Reason), report.Message)
	return nil
}

func (l *Loop[T]) record(status *cephv1.ResourceStatus, obj T, report pass.Report) {
	rememberRook(status)
	ready := report.Condition(cephv1.ConditionReady, obj.GetGeneration())
	pass.SetCondition(&status.Conditions, ready)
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
	if status.Phase != cephv1.PhaseDeleting || report.State != pass.StateBlocked {
		pass.RemoveConditions(&status.Conditions, l.kind.BlockedCondition)
		return
	}
	ready.Type, ready.Status = l.kind.BlockedCondition, corev1.ConditionTrue
	pass.SetCondition(&status.Conditions, ready)
}
