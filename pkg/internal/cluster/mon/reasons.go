package mon

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Condition is the mons' condition in a CephCluster's status.
const Condition cephv1.ConditionType = "Mons"

// Reasons of the mons' condition, warnings and Events.
const (
	// ReasonIdentityLost means that the mon Secret or the endpoints are gone from a cluster that exists.
	ReasonIdentityLost pass.Reason = "IdentityLost"
	// ReasonIdentityDamaged means that a value in the mon Secret or the endpoints cannot be read.
	ReasonIdentityDamaged pass.Reason = "IdentityDamaged"
	// ReasonIdentityOutdated means that Ceph refuses the admin's key in the mon Secret, as after the restore of an old copy.
	ReasonIdentityOutdated pass.Reason = "IdentityOutdated"
	// ReasonStrayMon means that a mon's Deployment exists, and neither the monmap nor a plan has that mon.
	ReasonStrayMon pass.Reason = "StrayMonDeployment"
	// ReasonIdentityDeleting means that only its finalizer keeps the mon Secret or the endpoints.
	ReasonIdentityDeleting pass.Reason = "IdentityDeleting"
	// ReasonIdentityCreated means that a new cluster has been given its fsid and keys.
	ReasonIdentityCreated pass.Reason = "IdentityCreated"
	// ReasonEndpointsRebuilt means that the lost endpoints ConfigMap was made again.
	ReasonEndpointsRebuilt pass.Reason = "EndpointsRebuilt"
	// ReasonOldMonStore means that a new mon's node or claim holds an earlier cluster's store.
	ReasonOldMonStore pass.Reason = "OldMonStore"
	// ReasonMonStoresLost means that the identity exists and no mon has a store.
	ReasonMonStoresLost pass.Reason = "MonStoresLost"
	// ReasonPlacingMons means that canaries are finding nodes for new mons.
	ReasonPlacingMons pass.Reason = "PlacingMons"
	// ReasonMonUnplaceable means that a new mon has no node, claim or address.
	ReasonMonUnplaceable pass.Reason = "MonUnplaceable"
	// ReasonNoMonAddress means that a node has no address that a mon could take.
	ReasonNoMonAddress pass.Reason = "NoMonAddress"
	// ReasonStartingMons means that new mons are starting and have not joined quorum yet.
	ReasonStartingMons pass.Reason = "StartingMons"
	// ReasonNoQuorum means that the mons do not answer, so that their membership cannot change.
	ReasonNoQuorum pass.Reason = "NoQuorum"
	// ReasonMonOutOfQuorum means that a mon is out of quorum and is given time to return.
	ReasonMonOutOfQuorum pass.Reason = "MonOutOfQuorum"
	// ReasonMonAddressTaken means that a mon's Service cannot have its recorded IP back.
	ReasonMonAddressTaken pass.Reason = "MonAddressTaken"
	// ReasonMonClaimNotGrown means that Kubernetes refuses to grow a mon's claim with its template.
	ReasonMonClaimNotGrown pass.Reason = "MonClaimNotGrown"
	// ReasonChangingMons means that a mon is being added, removed or replaced.
	ReasonChangingMons pass.Reason = "ChangingMons"
	// ReasonMonFailover means that the replacement of a mon has begun.
	ReasonMonFailover pass.Reason = "MonFailover"
	// ReasonMonDidNotJoin means that a new mon missed its deadline, and the attempt is undone.
	ReasonMonDidNotJoin pass.Reason = "MonDidNotJoin"
	// ReasonMonsPaused means that a mon's Deployment is labelled do-not-reconcile, or that a mon is a floating one.
	ReasonMonsPaused pass.Reason = "MonsPaused"
	// ReasonUnknownMon means that the monmap holds a mon that corvid does not run.
	ReasonUnknownMon pass.Reason = "UnknownMon"
	// ReasonEnteringStretchMode means that stretch mode waits for the mons or the OSDs.
	ReasonEnteringStretchMode pass.Reason = "EnteringStretchMode"
	// ReasonStretchModeRefused means that Ceph or the OSDs' zones do not allow stretch mode.
	ReasonStretchModeRefused pass.Reason = "StretchModeRefused"
)
