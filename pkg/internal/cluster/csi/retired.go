package csi

import (
	"context"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonKeyInUse means that an earlier CSI key is kept beyond keepPriorKeyCountMax, because a mounted volume may still use it.
const ReasonKeyInUse pass.Reason = "CSIKeyInUse"

// retiredRecord has, for each earlier user, a time by which its Secret had moved on. A volume attached after that has a later
// key. A time that is lost is noted again, and only keeps the user for longer.
var retiredRecord = kube.Record[map[string]time.Time]{Name: "corvid-csi-keys", Version: 1}

// clockSlack allows for the API server's clock, which dates attachments.
const clockSlack = 5 * time.Second

func noteRetired(ctx context.Context, c *pass.Cluster, entities []string) (map[string]time.Time, error) {
	record, err := retiredRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return nil, err
	}
	if len(entities) == 0 {
		return nil, record.Delete(ctx)
	}
	retired := map[string]time.Time{}
	for _, entity := range entities {
		if retired[entity] = record.Value[entity]; retired[entity].IsZero() {
			retired[entity] = time.Now().Add(clockSlack).UTC().Truncate(time.Second)
		}
	}
	record.Value = retired
	return retired, record.Save(ctx)
}

// removeUnmounted returns why the user stays, or "" once it has gone. The caches spare the server a wait that may last months.
func (u user) removeUnmounted(ctx context.Context, c *pass.Cluster, entity string, retired time.Time) (string, error) {
	volumes, err := csivolume.List(ctx, c.Kube, c.Namespace)
	key := guard.RetiredCSIKey{Entity: entity, Secret: u.secret(), At: retired}
	if why := key.AttachedWith(c.Namespace, volumes); err != nil || why != "" {
		return why, err
	}
	err = guard.RemoveCSIUser(ctx, c, key)
	if refusal, refused := guard.Refused(err); refused {
		return refusal.Objection, nil
	}
	if err == nil {
		c.Announce(ctx, ReasonUserRemoved, "Removed the Ceph user "+entity+", which is beyond keepPriorKeyCountMax and unused")
	}
	return "", err
}

// pruned is the outcome of a look at the earlier users.
type pruned struct {
	// inputs are those of that look, since `auth ls` returns every key in the cluster.
	inputs string
	// count is the most earlier generations that any user still has.
	count  int
	report pass.Report
	// again is zero unless users are being kept for their mounts.
	again time.Time
}

const recheckMounts = time.Minute

// prune removes none without the rotation policy.
func prune(ctx context.Context, c *pass.Cluster, generations []uint32) (p pruned, err error) {
	all, err := c.Ceph.AuthList(ctx)
	if err != nil {
		return p, err
	}
	earlier := make([][]string, len(users))
	for i, u := range users {
		earlier[i] = u.earlier(all, generations[i])
	}
	retired, err := noteRetired(ctx, c, slices.Concat(earlier...))
	if err != nil {
		return p, err
	}
	var kept []string
	for i, u := range users {
		surplus := surplusOf(c, earlier[i])
		left := slices.Clone(earlier[i][len(surplus):])
		for _, entity := range surplus {
			if why, err := u.removeUnmounted(ctx, c, entity, retired[entity]); err != nil {
				return p, err
			} else if why != "" {
				left, p.again = append(left, entity), time.Now().Add(recheckMounts)
				p.report = p.report.Warn(ReasonKeyInUse, "the earlier Ceph user %s stays for now: %s", entity, why)
			}
		}
		p.count, kept = max(p.count, len(left)), append(kept, left...)
	}
	_, err = noteRetired(ctx, c, kept)
	return p, err
}
