package cluster

import (
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// ReasonInvalidSpec means that the spec has an error, and nothing of it is applied.
	ReasonInvalidSpec pass.Reason = "InvalidSpec"
	// ReasonSpecWarning warns of a field that is unwise, outdated or not acted on.
	ReasonSpecWarning pass.Reason = "SpecWarning"
	// ReasonSettingIgnored warns of an operator setting that is unknown or has a bad value.
	ReasonSettingIgnored pass.Reason = "SettingIgnored"
	// ReasonPaused means that the CephCluster has the do-not-reconcile label.
	ReasonPaused pass.Reason = "Paused"
	// ReasonSecondCluster means that the namespace has another CephCluster, which carries on.
	ReasonSecondCluster pass.Reason = "SecondCluster"
	// ReasonCopyOfCluster means that the fsid belongs to a CephCluster of another namespace, so nothing is done for this one.
	ReasonCopyOfCluster pass.Reason = "CopyOfCluster"
	// ReasonDataDirInUse means that no new cluster is made, because another has its dataDirHostPath on one of its nodes.
	ReasonDataDirInUse pass.Reason = "DataDirInUse"
	// ReasonDataDirShared warns of two running clusters that have one dataDirHostPath on a node.
	ReasonDataDirShared pass.Reason = "DataDirShared"
	// ReasonDaemonOrphaned warns of the Deployment of an MDS or a gateway whose resource does not exist.
	ReasonDaemonOrphaned pass.Reason = "DaemonOrphaned"
	// ReasonRequestRefused means that the API server forbids an object, as Pod Security or a quota may.
	ReasonRequestRefused pass.Reason = "RequestRefused"
	// ReasonClusterCreated is the reason of the Ready condition when it is true.
	ReasonClusterCreated pass.Reason = "ClusterCreated"
	// ReasonClusterProgressing is the reason of the Progressing condition.
	ReasonClusterProgressing pass.Reason = "ClusterProgressing"
	// ReasonClusterConnecting is the reason of an external cluster's Connecting condition.
	ReasonClusterConnecting pass.Reason = "ClusterConnecting"
	// ReasonClusterConnected is the reason of an external cluster's Connected condition.
	ReasonClusterConnected pass.Reason = "ClusterConnected"
	// ReasonClusterDeleting is the reason of the Deleting condition.
	ReasonClusterDeleting pass.Reason = "ClusterDeleting"
)
