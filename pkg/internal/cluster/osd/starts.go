package osd

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// gatherStarts is how long the news of a new OSD waits for that of others that are being prepared.
const gatherStarts = 10 * time.Second

// starts makes one Event of the OSDs that start together, of which there may be thousands. The log has a line for each.
type starts struct {
	since time.Time
	osds  []string
}

func (s *starts) add(c *pass.Cluster, osd string) {
	c.Log.WithField("reason", ReasonStarted).Info("Started " + osd)
	if s.osds = append(s.osds, osd); len(s.osds) == 1 {
		s.since = time.Now()
	}
}

// announce returns when to call it again.
func (s *starts) announce(ctx context.Context, c *pass.Cluster, moreToCome bool) time.Duration {
	if len(s.osds) == 0 {
		return 0
	}
	if left := gatherStarts - time.Since(s.since); moreToCome && left > 0 {
		return left
	}
	c.Kube.Event(ctx, kube.Reference("CephCluster", c.Object), corev1.EventTypeNormal, string(ReasonStarted), "Started "+pass.Some(s.osds))
	s.osds = nil
	return 0
}
