package osdremoval

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// statsLag is how long the PGs' states may still be those from before an OSD came in.
const statsLag = 20 * time.Second

// successor is the OSD that has taken a destroyed one's id.
type successor struct {
	started bool
	// moving counts the PGs whose data is still on its way.
	moving int
}

// observeSuccessor keeps a replacement or a migration under way until the new OSD has its data.
func (r remover) observeSuccessor(s *situation, entry ceph.OSD) {
	if !s.Stored.Goal.keepsID() || s.Stored.Phase == Draining || !s.idInUse || s.Present || s.Destroyed {
		return
	}
	s.successor = successor{started: entry.HasRun()}
	if r.c.View != nil {
		s.successor.moving = r.c.View.PGs.Moving()
	}
	s.Succeeding = !s.successor.started || s.Stored.Succeeded.IsZero() || time.Since(s.Stored.Succeeded) < statsLag ||
		s.successor.moving > 0
}

// noteSuccessor notes when the new OSD was first seen to run.
func (r remover) noteSuccessor(ctx context.Context, s *situation) error {
	if !s.successor.started || !s.Stored.Succeeded.IsZero() {
		return nil
	}
	removal := s.Stored
	removal.Succeeded = time.Now().UTC()
	d, found, err := r.c.Kube.Deployments.Get(ctx, r.c.Namespace, DeploymentName(s.id))
	if found && UUIDOf(d) != s.uuid && removal.Goal == Replace {
		_, err = r.c.Kube.Deployments.Patch(ctx, d, func(d *appsv1.Deployment) {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, ReplacedAnnotation, removal.Succeeded.Format(time.RFC3339))
		})
	}
	if err != nil {
		return err
	}
	return r.save(ctx, s.uuid, &removal)
}

func (s successor) progress() string {
	switch {
	case !s.started:
		return "is being made"
	case s.moving > 0:
		return fmt.Sprintf("runs, and %d PGs are backfilling", s.moving)
	}
	return "runs"
}
