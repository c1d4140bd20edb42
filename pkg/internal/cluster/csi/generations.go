package csi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// syncGenerations removes the users that rotation has left behind, and fills status.cephx.csi.
func (o *Orchestrator) syncGenerations(ctx context.Context, c *pass.Cluster, outcomes []outcome) (pass.Report, error) {
	var generations []uint32
	var oldest outcome
	for _, user := range outcomes {
		generations = append(generations, user.generation)
		if user.generation > 0 && (oldest.generation == 0 || user.generation < oldest.generation) {
			oldest = user
		}
	}
	if oldest.generation == 0 {
		return pass.Report{}, nil
	}
	due := !o.prior.again.IsZero() && !time.Now().Before(o.prior.again)
	if inputs := fmt.Sprint(generations, c.Spec.Security.Cephx.CSI); (due || inputs != o.prior.inputs) && slices.Max(generations) > 1 {
		prior, err := prune(ctx, c, generations)
		if err != nil {
			return pass.Report{}, err
		}
		prior.inputs = inputs
		o.prior = prior
	}
	prior, version := o.prior.count, c.Image.Version.String()
	report := o.prior.report.RetryIn(time.Until(o.prior.again))
	report.Status = func(status *cephv1.ClusterStatus) {
		keys := &status.Cephx.CSI
		if keys.KeyGeneration != oldest.generation || keys.KeyCephVersion == "" {
			keys.KeyCephVersion = version
		}
		keys.KeyGeneration, keys.KeyType, keys.PriorKeyCount = oldest.generation, string(oldest.keyType), prior
	}
	return report, nil
}

// surplusOf returns the oldest of a user's earlier entities, which the spec does not keep.
func surplusOf(c *pass.Cluster, earlier []string) []string {
	spec := c.Spec.Security.Cephx.CSI
	if spec.KeyRotationPolicy != cephv1.KeyGenerationPolicy {
		return nil
	}
	return earlier[:max(len(earlier)-max(spec.KeepPriorKeyCountMax, 0), 0)]
}

// earlier lists the user's entities before a generation, oldest first.
func (u user) earlier(all ceph.Keyring, current uint32) []string {
	generation := func(entity string) uint32 {
		if n, ours := u.generationOf(strings.TrimPrefix(entity, "client.")); ours {
			return n
		}
		return current
	}
	var entities []string
	for _, other := range all {
		if generation(other.Entity) < current {
			entities = append(entities, other.Entity)
		}
	}
	slices.SortFunc(entities, func(a, b string) int { return cmp.Or(cmp.Compare(generation(a), generation(b)), cmp.Compare(a, b)) })
	return entities
}
