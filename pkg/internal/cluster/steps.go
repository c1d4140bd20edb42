// Package cluster runs one CephCluster: it accepts the spec, orders the steps, and writes the status.
package cluster

import (
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Conditions of the steps that this package runs itself.
const (
	conditionAccepted cephv1.ConditionType = "Accepted"
	conditionImage    cephv1.ConditionType = "Image"
	conditionRollout  cephv1.ConditionType = "Rollout"
	conditionTeardown cephv1.ConditionType = "Teardown"
)

// step is one component's part of a pass, with a condition of its own.
type step struct {
	condition cephv1.ConditionType
	sync      func(context.Context, *pass.Cluster) (pass.Report, error)
	needs     need
	scope     scope
	// gatesReady keeps the cluster from being Ready until the step is done.
	gatesReady bool
}

// need is what must be there before a step is called.
type need int

const (
	needsNothing need = iota
	// needsIdentity means that FSID is set and, in a local cluster, that Image is known.
	needsIdentity
	// needsCeph means that Ceph and View are set as well.
	needsCeph
)

type scope int

const (
	localOnly scope = iota
	externalOnly
	localAndExternal
)

func (s step) appliesTo(spec *cephv1.ClusterSpec) bool {
	return s.scope == localAndExternal || (s.scope == externalOnly) == spec.External.Enable
}

func (s step) run(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	identified := c.FSID != "" && (c.Image.Known() || c.Spec.External.Enable)
	if s.needs >= needsIdentity && !identified || s.needs == needsCeph && c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "Waiting for the mons"), nil
	}
	return s.sync(ctx, c)
}
