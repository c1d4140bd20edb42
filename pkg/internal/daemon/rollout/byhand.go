package rollout

import (
	"context"
	"fmt"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ObjectionToStop makes the gate's checks for an admin who is about to stop a running mon or OSD. It returns why not, or "".
func ObjectionToStop(ctx context.Context, c *pass.Cluster, kind daemon.Kind, id string) (string, error) {
	stored, err := batchRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return "", err
	}
	if last := stored.Value; c.Object.Status.Rollout.Pending > 0 || len(last.Members) > 0 || time.Since(last.Started) < cephLag {
		return "a rollout is under way", nil
	}
	now, err := readCeph(ctx, c, kind)
	if err != nil {
		return "", err
	}
	if why, err := unnoticedStop(ctx, c, now, kind, id); why != "" || err != nil {
		return why, err
	}
	var verdict ceph.StopVerdict
	if kind == daemon.OSD {
		verdict, err = c.Ceph.OSDOKToStop(ctx, []int{named(kind, id).osdID()}, 0)
	} else {
		verdict, err = c.Ceph.MonOKToStop(ctx, id)
	}
	if err != nil || verdict.OK {
		return "", err
	}
	return fmt.Sprintf("Ceph cannot spare it (%s)", verdict.Reason), nil
}
