package objectstore

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// ReasonDashboardLockedOut warns that Ceph's dashboard could not be given its user in a store.
const ReasonDashboardLockedOut pass.Reason = "DashboardLockedOut"

// infoDashboard in status.info names the dashboard's user while the store has it.
const infoDashboard = "dashboardUser"

// The dashboard has one key for all stores.
var (
	dashboardAccess = options.NewKey("mgr", "mgr/dashboard/RGW_API_ACCESS_KEY")
	dashboardSecret = options.NewKey("mgr", "mgr/dashboard/RGW_API_SECRET_KEY")
)

func wantsDashboard(obj *cephv1.CephObjectStore) bool {
	enabled := obj.Spec.Gateway.DashboardEnabled
	return enabled == nil || *enabled
}

// syncDashboard lets Ceph's dashboard into the store, or shuts it out. A refusal holds up nothing else.
func (s *store) syncDashboard(ctx context.Context, gateway *rgw.Gateway) (report pass.Report, err error) {
	switch {
	case s.obj.Spec.IsExternal():
	case s.Spec.Dashboard.Enabled && wantsDashboard(s.obj):
		err = s.admitDashboard(ctx, gateway)
	case !wantsDashboard(s.obj) || s.obj.Status.Info[infoDashboard] != "":
		err = s.shutOutDashboard(ctx, gateway)
	}
	if _, unsafe := guard.Refused(err); unsafe || rgw.IsRefusal(err) || ceph.IsRefusal(err) {
		return report.Warn(ReasonDashboardLockedOut, "spec.gateway.dashboardEnabled: %v", err), nil
	}
	return report, err
}

// dashboardKey returns the zero key if the dashboard has none, or one for each realm.
func (s *store) dashboardKey(ctx context.Context) (key rgw.Key, perRealm bool, err error) {
	stored, err := options.Read(ctx, s.Cluster)
	key = rgw.Key{Access: strings.TrimSpace(stored[dashboardAccess]), Secret: strings.TrimSpace(stored[dashboardSecret])}
	if perRealm = strings.HasPrefix(key.Access, "{"); perRealm || key.Access == "" || key.Secret == "" {
		key = rgw.Key{}
	}
	return key, perRealm, err
}

func (s *store) admitDashboard(ctx context.Context, gateway *rgw.Gateway) error {
	// The mons learn the dashboard's options from a mgr.
	if !s.View.Mgr.Available {
		return nil
	}
	key, perRealm, err := s.dashboardKey(ctx)
	if err != nil || perRealm { // ceph dashboard set-rgw-credentials has made users of its own
		return err
	}
	// Two stores may do this at once. Each takes whatever pair it finds at its next pass.
	if key == (rgw.Key{}) {
		key = rgw.Key{Access: rand.Text()[:20], Secret: (rand.Text() + rand.Text())[:40]}
		if err := s.Ceph.ConfigSetSecret(ctx, dashboardAccess.Who, dashboardAccess.Name, key.Access); err != nil {
			return err
		}
		if err := s.Ceph.ConfigSetSecret(ctx, dashboardSecret.Who, dashboardSecret.Name, key.Secret); err != nil {
			return err
		}
	}
	user, exists, err := gateway.User(ctx, rgwzone.DashboardUser)
	if err != nil {
		return err
	}
	hasKey := slices.Contains(user.Keys, key)
	if !hasKey {
		// An admin may have given the dashboard the key of another user.
		if works, err := gateway.TakesAsAdmin(ctx, key); works || err != nil {
			return err
		}
	}
	if !exists {
		if _, err := gateway.CreateUser(ctx, rgw.Profile{ID: rgwzone.DashboardUser, DisplayName: "Ceph dashboard"}, false); err != nil {
			return err
		}
	}
	if !hasKey || len(user.Keys) > 1 && !isMember(s.obj) {
		if err := s.giveDashboardKey(ctx, gateway, key); err != nil {
			return err
		}
	}
	storage.SetInfo(&s.obj.Status.ResourceStatus, infoDashboard, rgwzone.DashboardUser)
	return nil
}

func (s *store) giveDashboardKey(ctx context.Context, gateway *rgw.Gateway, key rgw.Key) error {
	// In a realm the operator has the system user's key, which needs no caps.
	operator, _, err := gateway.User(ctx, rgwzone.AdminUser)
	if err == nil && !isMember(s.obj) {
		err = gateway.SetCaps(ctx, operator, kube.Merged(operator.Caps, map[string]string{"metadata": "*"}))
	}
	if err != nil {
		return err
	}
	return guard.SetDashboardKey(ctx, Guarded(s.Pass, s.obj, gateway), key, isMember(s.obj))
}

func (s *store) shutOutDashboard(ctx context.Context, gateway *rgw.Gateway) error {
	stores, err := kinds.ObjectStores.In(s.Kube).List(ctx, s.Namespace, nil)
	if err != nil {
		return err
	}
	// The stores of a realm have the same users.
	shared := isMember(s.obj) && s.Spec.Dashboard.Enabled && slices.ContainsFunc(stores, func(other *cephv1.CephObjectStore) bool {
		return isMember(other) && wantsDashboard(other) && other.UID != s.obj.UID
	})
	if !shared {
		key, _, err := s.dashboardKey(ctx)
		if err == nil {
			err = guard.RevokeDashboardKey(ctx, Guarded(s.Pass, s.obj, gateway), key, isMember(s.obj))
		}
		if err != nil {
			return err
		}
	}
	delete(s.obj.Status.Info, infoDashboard)
	return nil
}
