package guard

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// SetDashboardKey makes the dashboard's user a system user with this key. Its name is reserved, so its other keys are the
// dashboard's former ones, and go, unless the user is shared with the dashboards of other sites.
func SetDashboardKey(ctx context.Context, s Store, key rgw.Key, shared bool) error {
	if err := s.Gateway.MakeSystemUser(ctx, rgwzone.DashboardUser, key); err != nil || shared {
		return err
	}
	user, exists, err := s.Gateway.User(ctx, rgwzone.DashboardUser)
	if !exists {
		return err
	}
	return s.Gateway.SetKeys(ctx, user, key)
}

// RevokeDashboardKey removes the dashboard's user. One that owns buckets only loses its keys, and one that is shared with the
// dashboards of other sites only this key.
func RevokeDashboardKey(ctx context.Context, s Store, key rgw.Key, shared bool) error {
	user, exists, err := s.Gateway.User(ctx, rgwzone.DashboardUser)
	if !exists {
		return err
	}
	if shared {
		return s.Gateway.SetKeys(ctx, user, slices.DeleteFunc(slices.Clone(user.Keys), func(k rgw.Key) bool { return k == key })...)
	}
	buckets, err := s.Gateway.BucketsOf(ctx, user.ID)
	switch {
	case err != nil:
		return err
	case len(buckets) > 0:
		return s.Gateway.SetKeys(ctx, user)
	}
	return s.Gateway.RemoveUser(ctx, user.ID)
}
