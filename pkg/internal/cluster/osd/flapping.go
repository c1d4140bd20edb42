package osd

import (
	"strconv"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// flapHold is how long an OSD that has stopped itself stays down, as a duration, or "".
func flapHold(spec *cephv1.ClusterSpec) string {
	const tenYears = 87600 // a time.Duration ends at 292
	if hours := spec.Storage.FlappingRestartIntervalHours; hours > 0 {
		return strconv.Itoa(min(hours, tenYears)) + "h"
	}
	return ""
}

// whyHeld says that an OSD's pod keeps it down for flapping, or returns "".
func (p *provisioner) whyHeld(osd *instance) string {
	for _, pod := range p.podsOf(osd) {
		for _, status := range pod.Status.ContainerStatuses {
			if ended := status.LastTerminationState.Terminated; ended != nil && pod.DeletionTimestamp == nil {
				if until, held := strings.CutPrefix(ended.Message, cephpod.HeldPrefix); held {
					return "it stopped itself, as a flapping OSD does, and flappingRestartIntervalHours keeps it down until " + until +
						"; check its disk and network, and to start it now, delete pod " + pod.Name
				}
			}
		}
	}
	return ""
}
