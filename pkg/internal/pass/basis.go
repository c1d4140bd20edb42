package pass

import (
	"reflect"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// keptFor is less than the five minutes between two resyncs, so that each of those looks at everything.
const keptFor = 4 * time.Minute

// Basis tells a step when to drop all that it has kept from earlier passes. In between, the step follows the objects that it
// reads with kube.Groups, and works out again only what they touch. The zero value has expired.
type Basis struct {
	given given
	since time.Time
}

// given is what a pass is told of the cluster, apart from Ceph's state.
type given struct {
	uid              types.UID
	annotations      map[string]string
	spec             *cephv1.ClusterSpec
	unaccepted, fsid string
	image            Image
	pullSecrets      map[string][]corev1.LocalObjectReference
	settings         settings.Settings
	operatorImage    string
}

// Renew reports whether what was kept has expired, by age or because the pass is given something else, and then starts a new term.
func (b *Basis) Renew(c *Cluster) (expired bool) {
	now := given{
		c.Object.UID, c.Object.Annotations, c.Spec, c.Unaccepted, c.FSID, c.Image, c.AccountPullSecrets, c.Settings, c.Operator.Image,
	}
	if expired = time.Since(b.since) >= keptFor || !reflect.DeepEqual(b.given, now); expired {
		b.since = time.Now()
	}
	b.given = now // the next pass most likely shares its memory, which makes the comparison quick
	return expired
}
