package storage

import (
	"strconv"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// infoRook in status.info holds the generation that Rook left Ready, since corvid's status replaces Rook's.
const infoRook = "readyUnderRook"

// isRooksReady reports whether the status is Ready and still that of Rook, which writes no Ready condition.
func isRooksReady(status *cephv1.ResourceStatus) bool {
	return status.Phase == cephv1.PhaseReady && cephv1.FindCondition(status.Conditions, cephv1.ConditionReady) == nil
}

// rememberRook must come before each change of a status.
func rememberRook(status *cephv1.ResourceStatus) {
	if isRooksReady(status) {
		SetInfo(status, infoRook, strconv.FormatInt(status.ObservedGeneration, 10))
	}
}

// ReadyUnderRook reports whether Rook left the resource working, and at which generation.
func ReadyUnderRook(status *cephv1.ResourceStatus) (generation int64, was bool) {
	if isRooksReady(status) {
		return status.ObservedGeneration, true
	}
	generation, err := strconv.ParseInt(status.Info[infoRook], 10, 64)
	return generation, err == nil
}

// HasServed reports whether a resource, under corvid or under Rook, has ever had daemons.
func HasServed(status *cephv1.ResourceStatus, keys cephv1.DaemonCephxStatus) bool {
	_, underRook := ReadyUnderRook(status)
	return underRook || keys.Daemon.KeyGeneration > 0
}
