package csi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// priorKeys remembers the last count of earlier users, since `auth ls` returns every key in the cluster.
type priorKeys struct {
	inputs string
	count  int
}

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
	if inputs := fmt.Sprint(generations, c.Spec.Security.Cephx.CSI); inputs != o.prior.inputs && slices.Max(generations) > 1 {
		count, err := prune(ctx, c, generations)
		if err != nil {
			return pass.Report{}, err
		}
		o.prior = priorKeys{inputs: inputs, count: count}
	}
	prior, version := o.prior.count, c.Image.Version.String()
	return pass.Report{Status: func(status *cephv1.ClusterStatus) {
		keys := &status.Cephx.CSI
		if keys.KeyGeneration != oldest.generation || keys.KeyCephVersion == "" {
			keys.KeyCephVersion = version
		}
		keys.KeyGeneration, keys.KeyType, keys.PriorKeyCount = oldest.generation, string(oldest.keyType), prior
	}}, nil
}

// prune returns the most earlier generations that any user still has. Without the rotation policy it removes none.
func prune(ctx context.Context, c *pass.Cluster, generations []uint32) (int, error) {
	all, err := c.Ceph.AuthList(ctx)
	if err != nil {
		return 0, err
	}
	spec, most := c.Spec.Security.Cephx.CSI, 0
	for i, u := range users {
		earlier := u.earlier(all, generations[i])
		for spec.KeyRotationPolicy == cephv1.KeyGenerationPolicy && len(earlier) > max(spec.KeepPriorKeyCountMax, 0) {
			if err := guard.RemoveCSIUser(ctx, c, earlier[0], u.secret()); err != nil {
				return 0, err
			}
			c.Announce(ctx, ReasonUserRemoved, "Removed the Ceph user "+earlier[0]+", which is beyond keepPriorKeyCountMax")
			earlier = earlier[1:]
		}
		most = max(most, len(earlier))
	}
	return most, nil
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
