package takeover

import (
	"context"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Release takes Rook's owner references off all that holds data or that daemons need, since the garbage
// collector would not wait for a finalizer. It names the objects that it changed.
func Release(ctx context.Context, client *kube.Client, namespace string) ([]string, error) {
	return (&sweep{namespace: namespace, write: true}).run(ctx, client)
}

type sweep struct {
	namespace string
	write     bool
	names     []string
}

// rule picks the references that an object must lose.
type rule func(metav1.Object, metav1.OwnerReference) bool

func (s *sweep) run(ctx context.Context, client *kube.Client) ([]string, error) {
	err := errors.Join(
		disown(ctx, s, "Secret", client.Secrets, holdsKeys),
		disown(ctx, s, "ConfigMap", client.ConfigMaps, holdsConfig),
		disown(ctx, s, "PersistentVolumeClaim", client.Claims,
			func(_ metav1.Object, ref metav1.OwnerReference) bool { return kube.IsRookOwner(ref) }),
		disown(ctx, s, "Service", client.Services, ofDaemon(func(d kinds.Daemon) bool { return d.Type == kinds.Mon })),
		disown(ctx, s, "Deployment", client.Deployments, ofDaemon(func(d kinds.Daemon) bool { return !d.MayHaveOwner })))
	return s.names, err
}

func disown[T kube.Object](ctx context.Context, s *sweep, kind string, resource *kube.Resource[T], forbidden rule) error {
	objects, err := resource.ListLive(ctx, s.namespace, nil)
	if err != nil {
		return err
	}
	for _, object := range objects {
		isForbidden := func(ref metav1.OwnerReference) bool { return forbidden(object, ref) }
		if !slices.ContainsFunc(object.GetOwnerReferences(), isForbidden) {
			continue
		}
		s.names = append(s.names, kind+" "+object.GetName())
		if !s.write {
			continue
		}
		// The operator and `corvid adopt` may both be at it.
		err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			latest, found, err := resource.Live(ctx, s.namespace, object.GetName())
			if found {
				_, err = resource.Patch(ctx, latest, func(next T) {
					next.SetOwnerReferences(slices.DeleteFunc(next.GetOwnerReferences(), isForbidden))
				})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// setByRook tells Rook's references from those that corvid gives to objects that it can make again.
func setByRook(ref metav1.OwnerReference) bool {
	return kube.IsRookOwner(ref) && ref.BlockOwnerDeletion != nil
}

func ofDaemon(picks func(kinds.Daemon) bool) rule {
	return func(object metav1.Object, ref metav1.OwnerReference) bool {
		d, found := kinds.DaemonOfApp(object.GetLabels()[kube.LabelApp])
		return found && picks(d) && kube.IsRookOwner(ref) && object.GetLabels()["mon_canary"] == ""
	}
}

func holdsKeys(secret metav1.Object, ref metav1.OwnerReference) bool {
	switch name := secret.GetName(); {
	case name == identity.SecretName || strings.HasPrefix(name, "rook-ceph-osd-encryption-key-"):
		return kube.IsRookOwner(ref)
	default:
		return setByRook(ref) &&
			(name == daemon.MonHostSecret || strings.HasSuffix(name, "-keyring") || strings.HasPrefix(name, "rook-csi-"))
	}
}

func holdsConfig(configMap metav1.Object, ref metav1.OwnerReference) bool {
	name := configMap.GetName()
	return name == identity.EndpointsName && kube.IsRookOwner(ref) || name == daemon.OverrideName && setByRook(ref) ||
		ownedByOperator(configMap, ref)
}

func ownedByOperator(configMap metav1.Object, ref metav1.OwnerReference) bool {
	return ref.Kind == "Deployment" && ref.Name == RookOperatorApp && strings.HasPrefix(configMap.GetName(), "rook-ceph-csi-")
}
