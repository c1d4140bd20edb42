package guard

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// PurgeOSD takes an OSD out of Ceph for good, or frees the id of a destroyed one. The verdict is Ceph's.
//
// Proof: the cluster is this namespace's; the id still belongs to this UUID, since Ceph reuses ids; and Ceph calls the OSD
// down and safe to destroy.
func PurgeOSD(ctx context.Context, c *pass.Cluster, id int, uuid string) (ceph.StopVerdict, error) {
	if err := prove(fmt.Sprintf("purge osd.%d", id), ownsCeph(ctx, c), idStillHasUUID(ctx, c, id, uuid)); err != nil {
		return ceph.StopVerdict{}, err
	}
	return c.Ceph.PurgeOSD(ctx, id)
}

// DestroyOSD is PurgeOSD, with the same proof, that keeps the id for a replacement.
func DestroyOSD(ctx context.Context, c *pass.Cluster, id int, uuid string) (ceph.StopVerdict, error) {
	if err := prove(fmt.Sprintf("destroy osd.%d", id), ownsCeph(ctx, c), idStillHasUUID(ctx, c, id, uuid)); err != nil {
		return ceph.StopVerdict{}, err
	}
	return c.Ceph.DestroyOSD(ctx, id)
}

// DestroyLostOSD destroys an OSD whose disk an admin has declared lost, although Ceph has not made its copies again.
//
// Proof: that of PurgeOSD, but for Ceph's verdict; and the other OSDs serve every PG, and have every object.
func DestroyLostOSD(ctx context.Context, c *pass.Cluster, id int, uuid string) (ceph.StopVerdict, error) {
	if err := prove(fmt.Sprintf("destroy osd.%d", id), ownsCeph(ctx, c), idStillHasUUID(ctx, c, id, uuid)); err != nil {
		return ceph.StopVerdict{}, err
	}
	// This covers the PGs whose states are still those from before the OSD went down.
	if verdict, err := c.Ceph.OSDOKToStop(ctx, []int{id}, 0); !verdict.OK {
		return verdict, err
	}
	view, err := c.Ceph.Observe(ctx, c.View)
	if err != nil {
		return ceph.StopVerdict{}, err
	}
	if !view.PGs.Whole() {
		return ceph.StopVerdict{Reason: "the other OSDs do not have all its data, so its disk may be needed"}, nil
	}
	return c.Ceph.DestroyLostOSD(ctx, id)
}

func ownsCeph(ctx context.Context, c *pass.Cluster) check {
	return ownsFSID(ctx, c.Kube, c.Namespace, c.FSID)
}

func idStillHasUUID(ctx context.Context, c *pass.Cluster, id int, uuid string) check {
	return func() (string, error) {
		osdMap, err := c.Ceph.OSDMap(ctx)
		if osd, found := osdMap.OSD(id); found && !osd.Destroyed() && osd.UUID != uuid {
			return fmt.Sprintf("the id now belongs to the OSD with UUID %s, and not to %s; withdraw the request", osd.UUID, uuid), nil
		}
		return "", err
	}
}

// osdWithUUID asks Ceph. A destroyed OSD is not found.
func osdWithUUID(ctx context.Context, c *pass.Cluster, uuid string) (ceph.OSD, bool, error) {
	osdMap, err := c.Ceph.OSDMap(ctx)
	for _, osd := range osdMap.OSDs {
		if osd.UUID == uuid && !osd.Destroyed() {
			return osd, true, nil
		}
	}
	return ceph.OSD{}, false, err
}

// AbandonOSD takes out of Ceph an OSD that was begun and will not be finished. One that Ceph lacks is no error.
//
// Proof: the cluster is this namespace's; the OSD with this UUID has never booted, and no Deployment is about to boot it.
func AbandonOSD(ctx context.Context, c *pass.Cluster, uuid string) error {
	osd, found, err := osdWithUUID(ctx, c, uuid)
	if !found {
		return err
	}
	neverRan := func() (string, error) {
		if osd.HasRun() {
			return "it has run, and may hold data; use corvid osd remove", nil
		}
		d, found, err := c.Kube.Deployments.Live(ctx, c.Namespace, osdpod.App+"-"+strconv.Itoa(osd.ID))
		if found && osdpod.Env(d, osdpod.EnvUUID) == uuid {
			return "Deployment " + d.Name + " runs it; use corvid osd remove", nil
		}
		return "", err
	}
	if err := prove(fmt.Sprintf("give up osd.%d", osd.ID), ownsCeph(ctx, c), neverRan); err != nil {
		return err
	}
	return c.Ceph.OSDPurgeNew(ctx, osd.ID)
}

// DeleteOSDDeployment deletes the Deployment of an OSD that is not to run again.
//
// Proof: Ceph no longer has the OSD that the Deployment runs now; or that OSD is down, out and safe to destroy.
func DeleteOSDDeployment(ctx context.Context, c *pass.Cluster, d *appsv1.Deployment) error {
	return deleteOSDDeployment(ctx, c, d, func(osd ceph.OSD) (string, error) { return whyOSDIsNeeded(ctx, c, osd) })
}

// ReleaseOSD deletes the Deployment of an OSD that is to start on another node.
//
// Proof: Ceph has the OSD down, and its pod runs on no node but one that is deleted or out of service.
// Two processes on one disk would ruin it, and no lock reaches from one node to another.
func ReleaseOSD(ctx context.Context, c *pass.Cluster, d *appsv1.Deployment) error {
	return deleteOSDDeployment(ctx, c, d, func(osd ceph.OSD) (string, error) {
		if osd.Up {
			return fmt.Sprintf("osd.%d is up", osd.ID), nil
		}
		pods, err := c.Kube.Pods.ListLive(ctx, c.Namespace, labels.Set{kube.LabelApp: osdpod.App, osdpod.LabelID: strconv.Itoa(osd.ID)})
		for _, pod := range pods {
			if kinds.MainStatus(pod).State.Running == nil {
				continue
			}
			if node, found, err := c.Kube.Nodes.Live(ctx, "", pod.Spec.NodeName); err != nil || found && !osdpod.OutOfService(node) {
				return fmt.Sprintf("pod %s still runs on node %s; delete it if that lasts", pod.Name, pod.Spec.NodeName), err
			}
		}
		return "", err
	})
}

func deleteOSDDeployment(ctx context.Context, c *pass.Cluster, d *appsv1.Deployment, objection func(ceph.OSD) (string, error)) error {
	live, found, err := c.Kube.Deployments.Live(ctx, c.Namespace, d.Name)
	if !found || live.UID != d.UID {
		return err
	}
	if err := prove("delete Deployment "+d.Name, func() (string, error) {
		uuid := osdpod.Env(live, osdpod.EnvUUID)
		if uuid == "" {
			return "it does not say which OSD it runs; give it the variable " + osdpod.EnvUUID, nil
		}
		osd, found, err := osdWithUUID(ctx, c, uuid)
		if !found {
			return "", err
		}
		return objection(osd)
	}); err != nil {
		return err
	}
	return c.Kube.Deployments.Delete(ctx, live)
}

func whyOSDIsNeeded(ctx context.Context, c *pass.Cluster, osd ceph.OSD) (string, error) {
	if osd.Up || osd.In {
		return fmt.Sprintf("osd.%d is up or in", osd.ID), nil
	}
	verdict, err := c.Ceph.SafeToDestroy(ctx, osd.ID)
	if verdict.OK {
		return "", err
	}
	return fmt.Sprintf("osd.%d is not safe to destroy: %s", osd.ID, verdict.Reason), err
}

// DeleteOSDClaim deletes a claim of the removed OSD with this UUID. A claim that has another UID, or that the Deployment of
// another OSD mounts, is not the one that was meant: it stays, and that is no error.
//
// Proof: Ceph no longer has the OSD; and each OSD that Ceph needs has a Deployment, which shows that it is not on this claim.
// Names prove nothing, because a device set gives a removed OSD's successor the same ones.
func DeleteOSDClaim(ctx context.Context, c *pass.Cluster, name string, uid types.UID, uuid string) error {
	claim, found, err := c.Kube.Claims.Live(ctx, c.Namespace, name)
	if !found || claim.UID != uid || claim.DeletionTimestamp != nil {
		return err
	}
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, labels.Set{kube.LabelApp: osdpod.App})
	if err != nil {
		return err
	}
	osdMap, err := c.Ceph.OSDMap(ctx)
	if err != nil {
		return err
	}
	byID := map[string]*appsv1.Deployment{}
	for _, d := range deployments {
		byID[d.Labels[osdpod.LabelID]] = d
	}
	var checks []check
	for _, osd := range osdMap.OSDs {
		d := byID[strconv.Itoa(osd.ID)]
		deployed := d != nil && slices.Contains([]string{osd.UUID, ""}, osdpod.Env(d, osdpod.EnvUUID)) // an old Rook set none
		switch {
		case osd.Destroyed():
		case osd.UUID == uuid:
			checks = append(checks, func() (string, error) { return fmt.Sprintf("Ceph still has osd.%d; remove it first", osd.ID), nil })
		case deployed && slices.Contains(osdpod.Claims(d), name):
			return nil
		case !deployed && osd.HasRun():
			checks = append(checks, func() (string, error) {
				why, err := whyOSDIsNeeded(ctx, c, osd)
				if why != "" {
					why += ", and has no Deployment to show that it is not on this claim; bring it back, or remove it"
				}
				return why, err
			})
		}
	}
	if err := prove("delete claim "+name, checks...); err != nil {
		return err
	}
	return deleteClaim(ctx, c.Kube, claim)
}
