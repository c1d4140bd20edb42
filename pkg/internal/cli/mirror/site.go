// Package mirror holds corvid mirror: the commands that join two clusters, and move their volumes between them.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Commands returns those under corvid mirror.
func Commands(a *session.App) []*cobra.Command {
	return []*cobra.Command{peerCommand(a), statusCommand(a), demoteCommand(a), promoteCommand(a)}
}

// site is one mirrored pool at the site that the command runs against.
type site struct {
	*session.Session
	ceph *ceph.Client
	pool string
	info ceph.MirrorInfo
}

// volume is one mirrored image of the pool, in any of its RADOS namespaces.
type volume struct {
	image   ceph.ImageSpec
	remote  ceph.ImageSpec
	role    ceph.ImageRole
	reports ceph.MirroredImage
}

// name leaves out the pool.
func (v volume) name() string { return path.Join(v.image.Namespace, v.image.Name) }

func namesOf(volumes []volume) []string { return sliceutil.Map(volumes, volume.name) }

var errNotMirrored = errors.New("is not mirrored")

func openSite(ctx context.Context, s *session.Session, client *ceph.Client, pool string) (*site, error) {
	info, err := client.MirrorInfo(ctx, ceph.ImageSpace{Pool: pool})
	switch {
	case ceph.IsNotFound(err):
		return nil, fmt.Errorf("there is no pool %s; corvid mirror status lists those that are mirrored", pool)
	case err == nil && info.Mode == ceph.MirrorDisabled:
		return nil, fmt.Errorf("pool %s %w; set that up with corvid mirror peer", pool, errNotMirrored)
	}
	return &site{Session: s, ceph: client, pool: pool, info: info}, err
}

// onSite returns a RunE for a command whose argument is a pool.
func onSite(a *session.App, run func(context.Context, *site) error) func(*cobra.Command, []string) error {
	return a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
		client, err := s.ConnectCeph(ctx)
		if err != nil {
			return err
		}
		defer client.Close()
		here, err := openSite(ctx, s, client, args[0])
		if err != nil {
			return err
		}
		return run(ctx, here)
	})
}

// volumes returns those that are named, or all.
func (s *site) volumes(ctx context.Context, only []string) (volumes []volume, err error) {
	spaces, err := s.ceph.MirroredNamespaces(ctx, s.pool)
	if err != nil {
		return nil, err
	}
	if s.info.HasImages() {
		spaces = slices.Insert(spaces, 0, ceph.MirroredSpace{ImageSpace: ceph.ImageSpace{Pool: s.pool}, MirrorInfo: s.info})
	}
	for _, space := range spaces {
		status, err := s.ceph.MirrorStatus(ctx, space.ImageSpace)
		if err != nil {
			return nil, err
		}
		for _, image := range status.Images {
			v := volume{image: space.Image(image.Name), reports: image}
			v.remote = ceph.ImageSpec{Pool: s.pool, Namespace: space.Remote, Name: image.Name}
			if len(only) == 0 || slices.Contains(only, v.name()) {
				volumes = append(volumes, v)
			}
		}
	}
	for _, name := range only {
		if !slices.Contains(namesOf(volumes), name) {
			return nil, fmt.Errorf("pool %s has no mirrored image %s; corvid mirror status %[1]s lists them", s.pool, name)
		}
	}
	return volumes, forEach(volumes, func(v *volume) (err error) {
		v.role, err = s.ceph.ImageRole(ctx, v.image)
		return err
	})
}

// otherSite reaches the peer as this site's daemons do, so it needs no second kube context.
func (s *site) otherSite(ctx context.Context) (*ceph.Client, error) {
	pools, err := s.ceph.PoolDetails(ctx)
	if err != nil {
		return nil, err
	}
	if len(s.info.Peers) != 1 {
		return nil, fmt.Errorf("pool %s has %d peers, not one", s.pool, len(s.info.Peers))
	}
	way, err := s.ceph.StoredMirrorToken(ctx, pools[s.pool].ID, s.info.Peers[0])
	if ceph.IsNotFound(err) {
		return nil, errors.New("this site has no key for it, which corvid mirror peer would bring")
	} else if err != nil {
		return nil, err
	}
	target, err := way.Target()
	if err != nil {
		return nil, err
	}
	other := s.ceph.Through(target)
	_, err = other.MirrorInfo(ctx, ceph.ImageSpace{Pool: s.pool})
	return other, err
}

func (s *site) pair(other *ceph.Client, v volume) guard.MirrorPair {
	return guard.MirrorPair{Here: s.ceph, There: other, Image: v.image, Remote: v.remote}
}

// forEach works on several volumes at once, and on all even if some fail.
func forEach(volumes []volume, work func(*volume) error) error {
	const atOnce = 6
	var running errgroup.Group
	running.SetLimit(atOnce)
	errs := make([]error, len(volumes))
	for i := range volumes {
		running.Go(func() error {
			if err := work(&volumes[i]); err != nil {
				errs[i] = fmt.Errorf("%s: %w", volumes[i].name(), err)
			}
			return nil
		})
	}
	_ = running.Wait() // the errors are kept in the volumes' order
	failed := slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	switch len(failed) {
	case 0:
		return nil
	case 1:
		return failed[0]
	}
	return fmt.Errorf("%d images, of which the first is %w", len(failed), failed[0])
}

// where returns the volumes that pass a test, in their order.
func where(volumes []volume, test func(volume) (bool, error)) ([]volume, error) {
	var passed pass.Table[ceph.ImageSpec, bool]
	err := forEach(volumes, func(v *volume) error {
		passes, err := test(*v)
		passed.Set(v.image, passes && err == nil)
		return err
	})
	return slices.DeleteFunc(slices.Clone(volumes), func(v volume) bool { return !passed.Get(v.image) }), err
}

func primaries(volumes []volume, primary bool) []volume {
	return slices.DeleteFunc(slices.Clone(volumes), func(v volume) bool { return v.role.Primary != primary })
}

// apply changes each volume, and says how many it changed even if some fail.
func (s *site) apply(volumes []volume, verb string, act func(volume) error) error {
	done, err := where(volumes, func(v volume) (bool, error) { return true, act(v) })
	s.Say("%s %d of %d images of pool %s.", verb, len(done), len(volumes), s.pool)
	if err != nil {
		return fmt.Errorf("%w; run the command again for the rest", err)
	}
	return nil
}

func addImageFlag(command *cobra.Command, images *[]string) {
	command.Flags().StringArrayVar(images, "image", nil, "Only this image, as NAME or NAMESPACE/NAME; may be repeated")
}
