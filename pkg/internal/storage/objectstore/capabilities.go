package objectstore

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// withdrawCapabilities does not wait for a user's own pass, which its author can stop with a bad spec, a pause or a deletion.
func (s *store) withdrawCapabilities(ctx context.Context, gateway *rgw.Gateway) error {
	users, err := kube.ListIn(ctx, kinds.ObjectUsers.In(s.Kube).List, s.Scope)
	for _, obj := range users {
		followed := storage.IsSettled(&obj.Status.ResourceStatus, obj.Generation) && !kube.Paused(obj) && obj.Spec.Capabilities == nil
		if followed || validation.MayAdminister(s.obj, obj.Namespace) || holder.OfUser(users, holder.NameOf(s.obj), obj.Name) != obj {
			continue
		}
		user, exists, err := gateway.User(ctx, obj.Name)
		if exists {
			err = gateway.SetCaps(ctx, user, nil)
		}
		if err != nil {
			return err
		}
	}
	return err
}
