package guard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// MirrorPair is one mirrored image at this site and at the other. Both sites are asked themselves, since what their
// daemons report of each other may be old.
type MirrorPair struct {
	Here, There   *ceph.Client
	Image, Remote ceph.ImageSpec
}

// RemoteRole is the zero value if the other site has no copy of the image, which has this role here.
func (p MirrorPair) RemoteRole(ctx context.Context, here ceph.ImageRole) (ceph.ImageRole, error) {
	there, err := p.There.ImageRole(ctx, p.Remote)
	if ceph.IsNotFound(err) || err == nil && there.GlobalID != here.GlobalID {
		return ceph.ImageRole{}, nil
	}
	return there, err
}

// Lagging is a Refusal that ends by itself, once this site's daemon has caught up.
type Lagging struct{ *Refusal }

// Unwrap lets Refused find the refusal.
func (l *Lagging) Unwrap() error { return l.Refusal }

// ProvePromotable proves that the other site's image is not primary, and holds no write that this one lacks.
// Ceph proves neither: it goes by the last demotion that has reached this site, whatever followed it.
func ProvePromotable(ctx context.Context, p MirrorPair) error {
	act := "promote " + p.Image.String()
	here, err := p.Here.ImageRole(ctx, p.Image)
	if err != nil {
		return err
	}
	there, err := p.RemoteRole(ctx, here)
	switch {
	case err != nil || there.GlobalID == "":
		return err
	case there.Primary:
		return &Refusal{Act: act, Objection: "it is primary at the other site"}
	}
	caughtUp := p.snapshotsCaughtUp
	if here.Mode == "journal" {
		caughtUp = p.journalCaughtUp
	}
	if done, err := caughtUp(ctx); err != nil || done {
		return err
	}
	return &Lagging{&Refusal{Act: act, Objection: "the other site's last writes have not been copied yet"}}
}

// snapshotsCaughtUp looks for the other site's demotion among all the snapshots here, since this site may have been
// promoted and demoted again before the other heard of either.
func (p MirrorPair) snapshotsCaughtUp(ctx context.Context) (bool, error) {
	there, err := p.There.MirrorSnapshots(ctx, p.Remote)
	if err != nil {
		return false, err
	}
	here, err := p.Here.MirrorSnapshots(ctx, p.Image)
	theirs, ours := there.Last(), here.Last()
	onlyFollowed := theirs.ID == 0 || theirs.CopyOf != 0
	copied := slices.ContainsFunc(here, func(s ceph.MirrorSnapshot) bool { return s.Complete && s.CopyOf == theirs.ID })
	return ours.Demoted && ours.Complete && (onlyFollowed || copied), err
}

// journalCaughtUp has only the daemon's word.
func (p MirrorPair) journalCaughtUp(ctx context.Context) (bool, error) {
	report, err := p.Here.ImageReport(ctx, p.Image)
	return report.Up() && slices.ContainsFunc([]string{"demoted", "not primary", "non-primary"}, func(words string) bool {
		return strings.HasPrefix(report.Description, "remote image") && strings.HasSuffix(report.Description, words)
	}), err
}

// PromoteImage makes this site's image the primary. The caller holds the pool's promotion lock at both sites.
//
// Proof: that of ProvePromotable.
func PromoteImage(ctx context.Context, p MirrorPair) error {
	if err := ProvePromotable(ctx, p); err != nil {
		return err
	}
	return p.Here.PromoteImage(ctx, p.Image, false)
}

// ForcePromoteImage makes an image primary as of its last whole snapshot, whatever the other site has.
//
// Proof: the user's confirmation, since that site cannot be asked.
func ForcePromoteImage(ctx context.Context, here *ceph.Client, image ceph.ImageSpec) error {
	return here.PromoteImage(ctx, image, true)
}

// ResyncImage discards this site's image for a new copy of the other site's.
//
// Proof: the user's confirmation; and the same image is primary at the other site, and not at this one.
func ResyncImage(ctx context.Context, p MirrorPair) error {
	err := prove("discard "+p.Image.String(), func() (string, error) {
		here, err := p.Here.ImageRole(ctx, p.Image)
		if err != nil {
			return "", err
		}
		there, err := p.RemoteRole(ctx, here)
		if here.Primary || !there.Primary {
			return fmt.Sprintf("the other site's %s is not its only primary", p.Remote), err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return p.Here.ResyncImage(ctx, p.Image)
}
