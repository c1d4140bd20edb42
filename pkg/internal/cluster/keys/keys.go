// Package keys rotates the cephx keys of a cluster's daemons and admin, and keeps the monmap's cipher settings.
package keys

import (
	"context"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of the keys step.
const (
	// ReasonSettingCiphers means that the monmap's cipher settings are being changed, or wait to be.
	ReasonSettingCiphers pass.Reason = "SettingCiphers"
	// ReasonCipherInUse means that a cipher stays allowed, against the spec, because keys of that type exist.
	ReasonCipherInUse pass.Reason = "CipherInUse"
	// ReasonRotationHeld means that a key rotation cannot start yet.
	ReasonRotationHeld pass.Reason = "RotationHeld"
	// ReasonRotating means that some daemons have yet to use their new keys.
	ReasonRotating pass.Reason = "RotatingKeys"
	// ReasonRotated means that a key rotation has finished.
	ReasonRotated pass.Reason = "KeysRotated"
	// ReasonNotRotated means that the last rotation had to leave some keys as they were.
	ReasonNotRotated pass.Reason = "KeyNotRotated"
	// ReasonWeakKeys means that the daemons' keys are not of the wanted type.
	ReasonWeakKeys pass.Reason = "InsecureKeyType"
)

// recheck is the wait for what no map shows, such as the first use of a key.
const recheck = 3 * time.Second

// rotator is one pass of the step.
type rotator struct {
	*pass.Cluster
	credentials identity.Credentials
	// keyType is what new daemon keys are to be.
	keyType ceph.KeyType
	gated   Gated
}

// Gated lists the daemons that the restart gate looks after.
type Gated interface {
	Daemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error)
}

// Sync takes the next step towards the ciphers and the key generation that the spec asks for.
func Sync(ctx context.Context, c *pass.Cluster, gated Gated) (pass.Report, error) {
	credentials, err := identity.LoadCredentials(ctx, c.Kube, c.Namespace)
	if identity.IsAbsent(err) || identity.IsDamaged(err) {
		return pass.Waiting(ReasonRotationHeld, "Waiting for the cluster's identity: %s", err), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	k := rotator{Cluster: c, credentials: credentials, gated: gated, keyType: wantedType(c.Spec.Security.Cephx, c.View.Quorum.Ciphers)}
	stored, err := k.loadRecord(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	ciphers, err := k.syncCiphers(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	rotation, err := k.syncRotation(ctx, stored)
	if err != nil {
		return pass.Report{}, err
	}
	report := k.warn(pass.Worst(rotation, ciphers), stored.Value)
	report.Status = stored.Value.status()
	return explainAES(ctx, c, pass.Worst(report, k.syncPeerKey(ctx)))
}

// wantedType goes by the strongest type that the monmap can name.
func wantedType(spec cephv1.ClusterCephxSpec, have ceph.Ciphers) ceph.KeyType {
	if have.Allowed == nil {
		return daemon.KeyType(spec, ceph.AES)
	}
	return daemon.KeyType(spec, ceph.AES256K)
}

// typeInUse is that of the admin's key, which is rotated with all the others.
func (k rotator) typeInUse() ceph.KeyType { return typeOf(k.credentials.Key) }

// typeOf is empty for a key of a type that corvid does not know.
func typeOf(key string) ceph.KeyType {
	keyType, _ := ceph.KeyTypeOf(key)
	return keyType
}

func (k rotator) warn(report pass.Report, rec record) pass.Report {
	if rec.Rotation != nil {
		return report
	}
	if k.typeInUse() != k.keyType && !k.due(rec) {
		report = report.Warn(ReasonWeakKeys, "The daemons' keys are of type %s, not %s; to replace them, set "+
			"security.cephx.daemon.keyRotationPolicy to %s and keyGeneration to %d",
			k.typeInUse(), k.keyType, cephv1.KeyGenerationPolicy, rec.Generation+1)
	}
	if len(rec.Spared) > 0 {
		report = report.Warn(ReasonNotRotated, "The last rotation left out %s. The mons' key needs Ceph 19.2.6 or 20.2.4, "+
			"and a daemon's needs a pod that corvid builds and may restart: not one that is paused, of a refused resource, "+
			"or that only Rook can build", pass.Some(rec.Spared))
	}
	return report
}
