package storage

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonOSDsUnreachable means that all PGs are active, and that the operator's own calls to the OSDs get no answer.
const ReasonOSDsUnreachable pass.Reason = "OSDsUnreachable"

// ExplainSilentOSDs is for a call to the OSDs that has timed out. It returns inactive unless Ceph says that every PG serves.
func ExplainSilentOSDs(ctx context.Context, c *pass.Cluster, inactive pass.Report) pass.Report {
	if pgs, err := c.Ceph.PGs(ctx); err != nil || pgs.Total == 0 || !pgs.Whole() {
		return inactive
	}
	next := "if that lasts, check that no NetworkPolicy or firewall keeps its pod from the OSDs' ports, and see corvid doctor for slow OSDs"
	switch network := c.Spec.Network; {
	case network.IsMultus() && network.Selectors["public"] != "":
		next = "attach its pod to the public Multus network with the chart's podAnnotations, or set the chart's hostNetwork"
	case c.HostNetwork() || c.Spec.External.Enable:
		next = "if pods have no route to Ceph's public network, set the chart's hostNetwork; else see corvid doctor for slow OSDs"
	}
	return pass.Waiting(ReasonOSDsUnreachable, "all PGs are active, but the operator gets no answer from the OSDs; %s", next)
}
