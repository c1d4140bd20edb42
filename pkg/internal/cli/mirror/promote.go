package mirror

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// lease is how long a promotion that was killed keeps others out.
const lease = 10 * time.Minute

type promotion struct {
	images  []string
	force   bool
	timeout time.Duration
	consent session.Consent
}

func promoteCommand(a *session.App) *cobra.Command {
	var p promotion
	command := &cobra.Command{
		Use:   "promote POOL",
		Short: "Make this site's copies of a pool's images the primaries",
		Long: "Make this site's copies of a pool's mirrored images the primaries, in all its RADOS namespaces.\n" +
			"It asks the other site's Ceph, and changes nothing while an image is primary there. It waits for that site's last writes.\n" +
			"After a disaster, --force asks nobody: each image goes back to its last whole snapshot.",
		Example: "  corvid --context west mirror promote replicapool",
		Args:    cobra.ExactArgs(1),
		RunE:    onSite(a, p.run),
	}
	addImageFlag(command, &p.images)
	command.Flags().BoolVar(&p.force, "force", false, "Promote without the other site, and lose what it wrote since the last snapshot")
	command.Flags().DurationVar(&p.timeout, "timeout", 10*time.Minute, "How long to wait for the other site's last writes; 0 is for ever")
	p.consent.AddTo(command)
	return command
}

func (p *promotion) run(ctx context.Context, s *site) error {
	all, err := s.volumes(ctx, p.images)
	if err != nil {
		return err
	}
	volumes := primaries(all, false)
	switch {
	case len(all) == 0:
		return fmt.Errorf("pool %s has no mirrored image at this site", s.pool)
	case len(volumes) == 0:
		s.Say("All %d images are primary here already.", len(all))
		return nil
	case p.force:
		return p.forced(ctx, s, volumes)
	}
	other, err := s.otherSite(ctx)
	if err != nil {
		return fmt.Errorf("the other site cannot be asked whether its images are primary: %w; if it is lost, pass --force", err)
	}
	if err := p.await(ctx, s, other, volumes); err != nil {
		return fmt.Errorf("nothing was promoted: %w", err)
	}
	if p.consent.DryRun {
		_, err := s.Confirm(ctx, p.consent, s.pool, "promote "+pass.Some(namesOf(volumes)))
		return err
	}
	// Each site's check could otherwise pass just before the other promotes.
	ctx, cancel := context.WithTimeout(ctx, lease-time.Minute)
	defer cancel()
	for _, client := range []*ceph.Client{s.ceph, other} {
		unlock, err := client.LockPromotion(ctx, s.pool, uuid.NewString(), lease)
		if err != nil {
			return fmt.Errorf("%w; try again when that has ended", err)
		}
		defer s.release(ctx, unlock)
	}
	return s.apply(volumes, "Promoted", func(v volume) error { return guard.PromoteImage(ctx, s.pair(other, v)) })
}

func (s *site) release(ctx context.Context, unlock func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*session.CleanupTimeout)
	defer cancel()
	if err := unlock(ctx); err != nil {
		s.Note("The lock on promotions stays for up to %v: %s", lease, session.OneLine(session.Explain(err)))
	}
}

// await returns once all can be promoted, and fails at once if any is primary at the other site.
func (p *promotion) await(ctx context.Context, s *site, other *ceph.Client, waiting []volume) error {
	held, err := where(waiting, func(v volume) (bool, error) {
		there, err := s.pair(other, v).RemoteRole(ctx, v.role)
		return there.Primary, err
	})
	if len(held) > 0 {
		err = fmt.Errorf("the images %s are primary at the other site; first run there: corvid mirror demote %s",
			pass.Some(namesOf(held)), s.pool)
	}
	if err != nil {
		return err
	}
	return s.Follow(ctx, p.timeout, func(ctx context.Context) (state string, done bool, err error) {
		still, err := where(waiting, func(v volume) (bool, error) {
			err := guard.ProvePromotable(ctx, s.pair(other, v))
			if _, lags := errors.AsType[*guard.Lagging](err); lags {
				return true, nil
			}
			return false, err
		})
		if err != nil {
			return "", false, err // a retry must ask about those that failed too
		}
		waiting = still
		state = fmt.Sprintf("Waiting for this site's rbd-mirror to copy the last writes of %s", pass.Some(namesOf(waiting)))
		if len(waiting) > 0 && p.consent.DryRun {
			s.Say("%s.", state)
			return "", true, nil
		}
		return state, len(waiting) == 0, nil
	})
}

func (p *promotion) forced(ctx context.Context, s *site, volumes []volume) error {
	confirmed, err := s.Confirm(ctx, p.consent, s.pool,
		"make "+pass.Some(namesOf(volumes))+" primary here, each as of the last snapshot that was copied whole",
		"leave out all that the other site wrote after that",
		"leave two primaries if the other site still runs, until you run there: corvid mirror demote "+s.pool+" --resync")
	if !confirmed {
		return err
	}
	restart := sync.OnceFunc(func() {
		if err := s.restartDaemons(ctx); err != nil {
			s.Note("Ceph waits for this site's rbd-mirror to let go of the images; restart it: %s", session.OneLine(session.Explain(err)))
		}
	})
	return s.apply(volumes, "Promoted", func(v volume) error {
		defer time.AfterFunc(letGoWithin, restart).Stop()
		return guard.ForcePromoteImage(ctx, s.ceph, v.image)
	})
}

// letGoWithin is ample for a daemon that is not stuck to close an image.
const letGoWithin = 20 * time.Second

// restartDaemons ends Ceph's endless wait for this site's daemons to close an image, which they cannot while a call to
// the lost site hangs. A new daemon opens no image until that site answers.
func (s *site) restartDaemons(ctx context.Context) error {
	pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, daemon.AppLabels(s.Namespace, kinds.RBDMirror))
	if err == nil && len(pods) == 0 {
		err = errors.New("it has no pod here")
	}
	for _, pod := range pods {
		s.Note("Restarting pod %s, which holds the images while it waits for the other site.", pod.Name)
		err = errors.Join(err, s.Kube.Pods.ForceDelete(ctx, pod))
	}
	return err
}
