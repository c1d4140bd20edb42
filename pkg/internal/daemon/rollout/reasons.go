package rollout

import "github.com/corvid-operator/corvid/pkg/internal/pass"

const (
	// ReasonRestarting means that daemons are being restarted, in order.
	ReasonRestarting pass.Reason = "Restarting"
	// ReasonDaemonNotBack means that a restarted daemon has not returned, so no other is stopped.
	ReasonDaemonNotBack pass.Reason = "DaemonNotBack"
	// ReasonNotSafeToStop means that Ceph cannot spare the next daemon now.
	ReasonNotSafeToStop pass.Reason = "NotSafeToStop"
	// ReasonNextPodCannotStart means that a daemon is not stopped, because its next pod would be refused or fit no node.
	ReasonNextPodCannotStart pass.Reason = "NextPodCannotStart"
	// ReasonRolledBack means that a daemon's new pod never ran, so it has its last working one again and no other is stopped.
	ReasonRolledBack pass.Reason = "RolledBack"
	// ReasonCephUnhealthy means that an upgrade waits until Ceph is no longer in HEALTH_ERR.
	ReasonCephUnhealthy pass.Reason = "CephUnhealthy"
	// ReasonRolloutHeld means that restarts wait until the spec and its image are accepted, and Ceph has its options.
	ReasonRolloutHeld pass.Reason = "RolloutHeld"
	// ReasonFinishingUpgrade means that an OSD has yet to report the new release.
	ReasonFinishingUpgrade pass.Reason = "FinishingUpgrade"
	// ReasonUnguardedRestart warns that a daemon restarts although Ceph cannot spare it, so I/O may pause.
	ReasonUnguardedRestart pass.Reason = "UnguardedRestart"
	// ReasonDaemonPaused warns that a daemon with the do-not-reconcile label is left out of a rollout.
	ReasonDaemonPaused pass.Reason = "DaemonPaused"
	// ReasonPodForceDeleted is the Event for a pod that was stuck terminating on a dead node.
	ReasonPodForceDeleted pass.Reason = "PodForceDeleted"
)
