package drain

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// refuse takes back what a decision would have opened or granted.
func refuse(o observed, d decision, wanted, refusal string) decision {
	if d.State.Maintenance != o.State.Maintenance {
		o.Maintenance = ""
		d = decide(o)
	}
	if len(newlyOpen(o, d.State)) > 0 {
		d.State = d.State.shut()
	}
	d.Cause, d.Wanted, d.Refusal = ReasonCannotSpare, wanted, refusal
	return d
}

// askCeph returns Ceph's objection to what next opens or grants. No answer is an objection too.
func askCeph(ctx context.Context, c *pass.Cluster, o observed, next State) (wanted, refusal string) {
	if node := next.Maintenance; node != "" && node != o.State.Maintenance {
		if refusal := askAboutMons(ctx, c, node); refusal != "" {
			return "the mon on node " + node, refusal
		}
	}
	if len(newlyOpen(o, next)) == 0 {
		return "", ""
	}
	return "the OSDs of " + next.Domain.String(), objection(c.Ceph.OSDOKToStop(ctx, next.Open, 0))
}

func objection(verdict ceph.StopVerdict, err error) string {
	if err != nil {
		return err.Error()
	} else if !verdict.OK {
		return "Ceph says: " + verdict.Reason
	}
	return ""
}

func askAboutMons(ctx context.Context, c *pass.Cluster, node string) (refusal string) {
	pods, err := c.Kube.PodsOnNode(ctx, c.Namespace, node)
	if err != nil {
		return err.Error()
	}
	var mons []string
	for _, pod := range pods {
		if pod.Labels[kube.LabelApp] == "rook-ceph-mon" && pod.Labels["mon_canary"] == "" {
			mons = append(mons, pod.Labels["mon"])
		}
	}
	if len(mons) == 0 {
		return ""
	}
	return objection(c.Ceph.MonOKToStop(ctx, mons...))
}

// newlyOpen lists the running OSDs that next lets go and the present state does not.
func newlyOpen(o observed, next State) []int {
	var ids []int
	for _, d := range o.OSDs {
		if next.Mode != Draining || d.Domain != next.Domain || !d.Up {
			continue
		}
		if _, open := slices.BinarySearch(o.State.Open, d.ID); !open {
			ids = append(ids, d.ID)
		}
	}
	return ids
}
