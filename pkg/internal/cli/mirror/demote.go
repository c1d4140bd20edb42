package mirror

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// clientGrace outlasts the mgr's hold on an image while it takes a snapshot, and the 30 s for which Ceph remembers a dead client.
const clientGrace = 40 * time.Second

type demotion struct {
	images        []string
	force, resync bool
	consent       session.Consent
}

func demoteCommand(a *session.App) *cobra.Command {
	var d demotion
	command := &cobra.Command{
		Use:   "demote POOL",
		Short: "Give up this site's primary images of a pool, so that the other site can take them",
		Long: "Make this site's primary images of a pool read-only, in all its RADOS namespaces, for the other site to promote.\n" +
			"It changes nothing while one is in use, or while the other site is not copying it. corvid mirror promote takes it back.\n" +
			"At a site that returns after a forced promotion, --resync drops the images that are now primary at the other, for new copies.",
		Example: "  corvid --context east mirror demote replicapool",
		Args:    cobra.ExactArgs(1),
		RunE:    onSite(a, d.run),
	}
	addImageFlag(command, &d.images)
	command.Flags().BoolVar(&d.force, "force", false, "Demote images that are in use, or that the other site is not copying")
	command.Flags().BoolVar(&d.resync, "resync", false, "Discard this site's images where they have parted from the other site's primaries")
	d.consent.AddTo(command)
	return command
}

func (d *demotion) run(ctx context.Context, s *site) error {
	all, err := s.volumes(ctx, d.images)
	if err != nil {
		return err
	}
	if d.resync {
		return d.discard(ctx, s, all)
	}
	volumes := primaries(all, true)
	if len(volumes) == 0 {
		s.Say("None of the %d mirrored images of pool %s is primary here.", len(all), s.pool)
		return nil
	}
	if !d.force {
		if err := s.requireCopies(ctx, volumes); err != nil {
			return fmt.Errorf("nothing was demoted: %w", err)
		}
	}
	if err := d.requireUnused(ctx, s, volumes); err != nil {
		return err
	}
	if d.force || d.consent.DryRun {
		step := "make " + pass.Some(namesOf(volumes)) + " read-only"
		if d.force {
			step += ", and lose what a client still writes to them"
		}
		if confirmed, err := s.Confirm(ctx, d.consent, s.pool, step); !confirmed {
			return err
		}
	}
	if err := s.apply(volumes, "Demoted", func(v volume) error { return d.demote(ctx, s, v) }); err != nil {
		return err
	}
	s.Say("At the other site, run: corvid mirror promote %s", s.pool)
	return nil
}

// requireCopies keeps a planned switch from ending with no primary at all.
func (s *site) requireCopies(ctx context.Context, volumes []volume) error {
	other, err := s.otherSite(ctx)
	if err != nil {
		return fmt.Errorf("the other site cannot be asked whether it has the images: %w; to demote them all the same, pass --force", err)
	}
	return forEach(volumes, func(v *volume) error {
		there, err := s.pair(other, *v).RemoteRole(ctx, v.role)
		switch {
		case err != nil:
			return err
		case there.Primary:
			return errors.New("it is primary at the other site too; to drop what was written here, pass --resync")
		case there.GlobalID == "":
			return fmt.Errorf("the other site has no copy yet; see corvid mirror status %s there", s.pool)
		}
		report, err := other.ImageReport(ctx, v.remote)
		if words, _ := report.Replay(); err == nil && (!report.Up() || report.Failed()) {
			return fmt.Errorf("the other site is not copying it (%s, %s); see corvid mirror status %s there", report.State, words, s.pool)
		}
		return err
	})
}

// requireUnused matters since the kernel's client goes on writing to an image that is demoted under it.
func (d *demotion) requireUnused(ctx context.Context, s *site, used []volume) error {
	if d.force {
		return nil
	}
	claims := claimsByImage(ctx, s.Session)
	state, began := "", time.Now()
	err := s.Follow(ctx, 0, func(ctx context.Context) (_ string, done bool, err error) {
		still, err := where(used, func(v volume) (bool, error) {
			clients, err := s.ceph.ImageClients(ctx, v.image)
			return len(clients) > 0, err
		})
		if err != nil {
			return "", false, err // a retry must ask about those that failed too
		}
		used = still
		names := namesOf(used)
		for i, v := range used {
			if claim := claims[v.image]; claim != "" {
				names[i] += " (claim " + claim + ")"
			}
		}
		state = "The images " + pass.Some(names) + " are in use"
		return state, len(used) == 0 || time.Since(began) > clientGrace, nil
	})
	if err == nil && len(used) > 0 {
		err = fmt.Errorf("nothing was demoted. %s; stop the pods that mount them, or see corvid rbd status %s", state, used[0].image)
	}
	return err
}

// requireStillUnused catches a client that came during the wait for other images, or for the user's answer.
func (d *demotion) requireStillUnused(ctx context.Context, s *site, v volume) error {
	if d.force {
		return nil
	}
	clients, err := s.ceph.ImageClients(ctx, v.image)
	if err == nil && len(clients) > 0 {
		err = fmt.Errorf("it has come into use by %s; stop the pod that mounts it", pass.Some(clients))
	}
	return err
}

func (d *demotion) demote(ctx context.Context, s *site, v volume) error {
	if err := d.requireStillUnused(ctx, s, v); err != nil {
		return err
	}
	return s.ceph.DemoteImage(ctx, v.image)
}

// discard picks the images that are primary at the other site, and here are primary too or cannot follow.
func (d *demotion) discard(ctx context.Context, s *site, all []volume) error {
	other, err := s.otherSite(ctx)
	if err != nil {
		return fmt.Errorf("nothing is discarded while the other site cannot be asked: %w", err)
	}
	parted, err := where(all, func(v volume) (bool, error) {
		there, err := s.pair(other, v).RemoteRole(ctx, v.role)
		if err != nil || !there.Primary || v.role.Primary || v.reports.Failed() || slices.Contains(d.images, v.name()) {
			return there.Primary, err
		}
		// An earlier run may have been cut short between the two steps.
		snapshots, err := s.ceph.MirrorSnapshots(ctx, v.image)
		if last := snapshots.Last(); err != nil || !last.Demoted || last.CopyOf != 0 {
			return false, err
		}
		return !v.reports.Up() || v.reports.HoldsPrimary(), nil
	})
	if err != nil {
		return err
	}
	if len(parted) == 0 {
		s.Say("No image of pool %s has parted from a primary at the other site.", s.pool)
		return nil
	}
	if err := d.requireUnused(ctx, s, parted); err != nil {
		return err
	}
	confirmed, err := s.Confirm(ctx, d.consent, s.pool,
		"delete this site's "+pass.Some(namesOf(parted))+", with all that was written to them and never copied",
		"copy them anew from the other site; until that ends, they exist only there")
	if !confirmed {
		return err
	}
	return s.apply(parted, "Started new copies of", func(v volume) error {
		if v.role.Primary {
			if err := d.demote(ctx, s, v); err != nil {
				return err
			}
		}
		if err := d.requireStillUnused(ctx, s, v); err != nil {
			return err
		}
		return guard.ResyncImage(ctx, s.pair(other, v))
	})
}
