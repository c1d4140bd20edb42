package drain

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonMaintenanceTimedOut warns that a drain has outlasted osdMaintenanceTimeout.
const ReasonMaintenanceTimedOut pass.Reason = "MaintenanceTimedOut"

type nooutPhase string

const (
	nooutSetting nooutPhase = "Setting"
	nooutSet     nooutPhase = "Set"
	nooutLifted  nooutPhase = "Lifted"
)

// noout is a flag of corvid's own. It is stored before it is set, so that it is always cleared,
// and so that an admin's never is.
type noout struct {
	Bucket string     `json:"bucket"`
	Since  time.Time  `json:"since"`
	Phase  nooutPhase `json:"phase"`
}

// keepNoout keeps Ceph from moving the data of a domain whose nodes were cordoned on purpose.
func (dr *Orchestrator) keepNoout(ctx context.Context, c *pass.Cluster, o observed) (noout, error) {
	if c.Ceph == nil {
		return noout{}, nil
	}
	flag, err := dr.loadNoout(ctx, c)
	if err == nil {
		flag, err = dr.adoptRookNoout(ctx, c, flag)
	}
	if err != nil {
		return noout{}, err
	}
	if flag.Bucket != "" && flag.Bucket != o.State.Domain.Name {
		if err := unsetNoout(ctx, c, flag); err != nil {
			return noout{}, err
		}
		flag = noout{}
	}
	if flag.Bucket == "" {
		wanted, err := wantsNoout(ctx, c, o)
		if wanted {
			flag = noout{Bucket: o.State.Domain.Name, Since: o.Now.UTC().Truncate(time.Second), Phase: nooutSetting}
		}
		if err = errors.Join(err, dr.saveNoout(ctx, c, flag)); err != nil || !wanted {
			return noout{}, err
		}
	}
	switch {
	case o.Now.Sub(flag.Since) >= o.Timeout:
		err = unsetNoout(ctx, c, flag)
		flag.Phase = nooutLifted
	case flag.Phase == nooutSetting:
		err = c.Ceph.SetNoout(ctx, flag.Bucket)
		flag.Phase = nooutSet
	}
	if err != nil {
		return noout{}, err
	}
	return flag, dr.saveNoout(ctx, c, flag)
}

// wantsNoout is false for a node that has failed rather than been cordoned: its data should recover.
func wantsNoout(ctx context.Context, c *pass.Cluster, o observed) (bool, error) {
	domain := o.State.Domain
	planned := func(d osd) bool {
		return d.Domain == domain && (d.Cordoned || d.Node != "" && d.Node == o.State.Maintenance)
	}
	if !o.State.inDrain() || domain.Type == osdType || !slices.ContainsFunc(o.OSDs, planned) {
		return false, nil
	}
	osdMap, err := c.Ceph.OSDMap(ctx)
	return err == nil && !slices.Contains(osdMap.BucketFlags[domain.Name], "noout"), err
}

func unsetNoout(ctx context.Context, c *pass.Cluster, flag noout) error {
	if flag.Phase == nooutLifted {
		return nil
	}
	// A bucket that is gone took its flags with it.
	if err := c.Ceph.UnsetNoout(ctx, flag.Bucket); !ceph.IsInvalid(err) {
		return err
	}
	return nil
}

func (n noout) explain(report pass.Report, o observed) pass.Report {
	switch n.Phase {
	case nooutSet:
		return report.RetryIn(n.Since.Add(o.Timeout).Sub(o.Now))
	case nooutLifted:
		return report.Warn(ReasonMaintenanceTimedOut,
			"%s has been in a drain for longer than osdMaintenanceTimeout, so Ceph may now move its data: bring its nodes back",
			o.State.Domain)
	}
	return report
}
