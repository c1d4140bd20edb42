package osdremoval

import (
	"context"
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

func (r remover) act(ctx context.Context, next step, s *situation) error {
	switch next {
	case stepBegin:
		return r.begin(ctx, s)
	case stepChangeGoal:
		return r.changeGoal(ctx, s)
	case stepMarkOut:
		r.c.Log.WithField("osd", s.id).Info("Marking an OSD out")
		return r.c.Ceph.MarkOut(ctx, s.id)
	case stepAwaitData:
		return r.mark(ctx, s, false)
	case stepBeginStopping:
		return r.enter(ctx, s, Stopping)
	case stepDrainAgain:
		return r.enter(ctx, s, Draining)
	case stepStop, stepAwaitSwap:
		return r.mark(ctx, s, true)
	case stepPurge:
		return r.purge(ctx, s)
	case stepBeginSwap:
		return r.enter(ctx, s, Destroyed)
	case stepAwaitSuccessor:
		return r.noteSuccessor(ctx, s)
	case stepRetire:
		return r.retire(ctx, s)
	case stepCleanUp:
		return r.cleanUp(ctx, s)
	case stepCancel:
		return r.cancel(ctx, s)
	case stepForget:
		return r.save(ctx, s.uuid, nil)
	}
	return nil
}

func (r remover) changeGoal(ctx context.Context, s *situation) (err error) {
	removal := s.Stored
	if removal.Goal = s.Asked; s.Stored.Goal == Migrate {
		if removal.Claims, err = r.claimsOf(ctx, s.target); err != nil {
			return err
		}
	}
	return r.save(ctx, s.uuid, &removal)
}

func (r remover) enter(ctx context.Context, s *situation, phase Phase) error {
	removal := s.Stored
	removal.Phase = phase
	return r.save(ctx, s.uuid, &removal)
}

// save stores one removal, or drops it for nil.
func (r remover) save(ctx context.Context, uuid string, removal *Removal) error {
	before := r.stored.Value
	r.stored.Value = Removals{}
	maps.Copy(r.stored.Value, before)
	delete(r.stored.Value, uuid)
	if removal != nil {
		r.stored.Value[uuid] = *removal
	}
	// The record stays when empty: a deletion could not be guarded by its resourceVersion.
	if err := r.stored.Save(ctx); err != nil {
		r.stored.Value = before
		return err
	}
	return publishHolds(ctx, r.c, r.stored.Value)
}

func (r remover) begin(ctx context.Context, s *situation) error {
	removal := Removal{ID: s.id, UUID: s.uuid, Goal: s.Asked, Phase: Draining, WasIn: s.In}
	if s.Asked == Retire {
		removal.Phase = Stopping
	}
	if s.Present {
		crush, err := r.c.Ceph.CrushTree(ctx)
		if err != nil {
			return err
		}
		if bucket, found := crush.Parent(s.id); found && bucket.Type == "host" {
			removal.Bucket = bucket.Name
		}
	}
	var err error
	if removal.Claims, err = r.claimsOf(ctx, s.target); err != nil {
		return err
	}
	if err := r.save(ctx, s.uuid, &removal); err != nil || !s.In {
		return err
	}
	// At once, so that the next OSD of this pass is not judged to have room here.
	return r.act(ctx, stepMarkOut, s)
}

// mark shows a replacement's progress in Rook's annotations, and stops the OSD if told to.
func (r remover) mark(ctx context.Context, s *situation, stop bool) error {
	if s.deployment == nil {
		return nil
	}
	_, err := r.c.Kube.Deployments.Patch(ctx, s.deployment, func(d *appsv1.Deployment) {
		if stop {
			d.Spec.Replicas = new(int32(0))
		}
		if s.Stored.Goal == Replace {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, inProgressAnnotation, "true")
		}
		if s.Stored.Goal == Replace && s.Stored.Phase == Destroyed {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, readyForSwapAnnotation, "true")
		}
		if s.Stored.Goal == Migrate && s.Stored.Phase == Destroyed {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, osdpod.AnnotationRebuild, s.uuid)
		}
	})
	return err
}

func (r remover) purge(ctx context.Context, s *situation) error {
	if err := r.mark(ctx, s, true); err != nil {
		return err
	}
	if asked, err := r.stillAsked(ctx, s); !asked {
		s.unsafe = "its request has changed"
		return err
	}
	end, done := guard.PurgeOSD, "purged"
	switch {
	case s.Lost && !s.Safe:
		end, done = guard.DestroyLostOSD, "destroyed"
	case s.Stored.Goal.keepsID():
		end, done = guard.DestroyOSD, "destroyed"
	}
	if s.Stored.Goal == Migrate {
		if s.unsafe = r.whyNotRemade(ctx, s.target); s.unsafe != "" {
			return nil
		}
	}
	verdict, err := end(ctx, r.c, s.id, s.uuid)
	if s.unsafe = verdict.Reason; verdict.OK {
		r.c.Announce(ctx, reasonPurged, fmt.Sprintf("osd.%d (%s) held no data that Ceph needs, and has been %s", s.id, s.uuid, done))
	}
	return err
}

// stillAsked reads the request live, so that a cancellation that the server has accepted always wins.
func (r remover) stillAsked(ctx context.Context, s *situation) (bool, error) {
	cluster, found, err := r.c.Kube.Clusters.Live(ctx, r.c.Namespace, r.c.Object.Name)
	if !found {
		return false, err
	}
	deployment, found, err := r.c.Kube.Deployments.Live(ctx, r.c.Namespace, DeploymentName(s.id))
	if err != nil {
		return false, err
	}
	var deployments []*appsv1.Deployment
	if found {
		deployments = append(deployments, deployment)
	}
	targets, _ := readRequests(cluster.Annotations, deployments)
	t := targets[s.uuid]
	if s.Stored.Goal == Migrate { // it rests on the spec that this pass has
		return t.goal == "" && t.id == s.id && found && cluster.Generation == r.c.Object.Generation && migrationConfirmed(&cluster.Spec) &&
			r.c.Unaccepted == "", nil
	}
	return t.goal == s.Stored.Goal && t.id == s.id && t.lost == s.lost, nil
}

func (r remover) retire(ctx context.Context, s *situation) error {
	if s.deployment == nil || !s.Safe {
		return nil
	}
	if err := guard.DeleteOSDDeployment(ctx, r.c, s.deployment); err != nil {
		return err
	}
	r.c.Announce(ctx, ReasonRetired, fmt.Sprintf("osd.%d is down, out and safe to destroy, so its Deployment is deleted", s.id))
	return nil
}

// cleanUp deletes what belonged to an OSD that Ceph has forgotten. Its id may have a new owner by now.
func (r remover) cleanUp(ctx context.Context, s *situation) error {
	c := r.c
	if s.Stored.Phase == Draining { // the request may go with the Deployment
		if err := r.enter(ctx, s, Stopping); err != nil {
			return err
		}
	}
	if err := osdpod.NoteRemoved(ctx, c.Kube, c.Namespace, s.uuid); err != nil {
		return err
	}
	// The Deployment goes first. If it is an old copy, the OSD that has its name and its claims by now can then be started again.
	if s.deployment != nil {
		if err := guard.DeleteOSDDeployment(ctx, c, s.deployment); err != nil {
			return err
		}
	}
	for _, noted := range s.Stored.Claims {
		err := guard.DeleteOSDClaim(ctx, c, noted.Name, noted.UID, s.uuid)
		if err == nil { // the pod of a finished Job keeps a claim from going
			err = c.Kube.Jobs.DeleteNamed(ctx, c.Namespace, naming.NameFor(osdjob.App+"-%s", noted.Name))
		}
		if err != nil {
			return err
		}
	}
	if !s.idInUse {
		if err := guard.DeleteKeyring(ctx, c.Kube, c.Namespace, DeploymentName(s.id)+"-keyring"); err != nil {
			return err
		}
	}
	if s.Stored.Bucket != "" {
		if err := c.Ceph.RemoveBucketIfEmpty(ctx, s.Stored.Bucket); err != nil {
			return err
		}
	}
	return r.save(ctx, s.uuid, nil)
}

// cancel leaves starting the OSD to provisioning, which does so once the hold is gone.
func (r remover) cancel(ctx context.Context, s *situation) error {
	if s.deployment != nil {
		_, err := r.c.Kube.Deployments.Patch(ctx, s.deployment, func(d *appsv1.Deployment) {
			// A later request must not inherit these.
			for _, key := range []string{inProgressAnnotation, LostAnnotation, DiskAnnotation} {
				delete(d.Annotations, key)
			}
		})
		if err != nil {
			return err
		}
	}
	if s.Stored.WasIn && !s.In {
		if err := r.c.Ceph.MarkIn(ctx, s.id); err != nil {
			return err
		}
	}
	if err := r.save(ctx, s.uuid, nil); err != nil {
		return err
	}
	r.c.Announce(ctx, reasonCancelled, fmt.Sprintf("The removal of osd.%d is cancelled", s.id))
	return nil
}
