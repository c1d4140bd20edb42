package csidriver

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Condition is the same in every cluster's status, apart from the warnings of its own classes.
const Condition cephv1.ConditionType = "CSIDriver"

const (
	// ReasonNoDriver warns that nobody runs a CSI driver that the cluster's pools, classes or volumes need.
	ReasonNoDriver pass.Reason = "NoCSIDriver"
	// ReasonStarting means that the CSI driver's image is being asked for its version, or that its pods are starting.
	ReasonStarting pass.Reason = "CSIDriverStarting"
	// ReasonImageNotRun means that ceph-csi's image cannot be pulled or run, or holds no ceph-csi.
	ReasonImageNotRun pass.Reason = "CSIImageNotRun"
	// ReasonNotRunning means that pods of the CSI driver are refused or failing.
	ReasonNotRunning pass.Reason = "CSIDriverNotRunning"
	// ReasonConflict means that another DaemonSet has the CSI driver's socket or name, or that its record cannot be read.
	ReasonConflict pass.Reason = "CSIDriverConflict"
	// ReasonTakingOver means that corvid is taking a CSI driver over, after `corvid adopt --csi`.
	ReasonTakingOver pass.Reason = "CSIDriverTakingOver"
	// ReasonRemoving means that a CSI driver which nothing needs is being removed.
	ReasonRemoving pass.Reason = "CSIDriverRemoving"
	// ReasonSettingHeld means that a setting of the CSI driver is not in force, since it would harm volumes or cannot work.
	ReasonSettingHeld pass.Reason = "CSISettingHeld"
	// ReasonUpdating means that node plugins are being restarted with new settings.
	ReasonUpdating pass.Reason = "NodePluginsUpdating"
	// ReasonUpdateHeld warns that node plugins keep their old settings, because a restart would cut off mounts or is left to the admin.
	ReasonUpdateHeld pass.Reason = "NodePluginUpdateHeld"
	// ReasonNotRegistered warns that pods on some nodes cannot mount volumes, because the node plugin there has not registered.
	ReasonNotRegistered pass.Reason = "NodePluginNotRegistered"
	// ReasonKernelLacksRBD warns that some nodes cannot load the kernel module rbd.
	ReasonKernelLacksRBD pass.Reason = "KernelLacksRBD"
	// ReasonNoSnapshotController warns that nothing would act on a snapshot of a VolumeSnapshotClass.
	ReasonNoSnapshotController pass.Reason = "NoSnapshotController"
)
