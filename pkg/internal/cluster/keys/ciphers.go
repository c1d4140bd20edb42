package keys

import (
	"context"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// cipherRecheck is the wait for somebody to replace a key that keeps its cipher allowed.
const cipherRecheck = 10 * recheck

// wantedCiphers does not let aes back into a cluster that does without, unless the spec asks for such a key.
func wantedCiphers(spec cephv1.ClusterCephxSpec, have ceph.Ciphers) []ceph.KeyType {
	if len(spec.AllowedCiphers) == 0 && !have.Allows(ceph.AES) && !daemon.AsksForAES(spec) {
		return have.Allowed
	} else if len(spec.AllowedCiphers) == 0 {
		return []ceph.KeyType{ceph.AES, ceph.AES256K}
	}
	return sliceutil.Union(sliceutil.Map(spec.AllowedCiphers, func(name string) ceph.KeyType { return ceph.KeyType(name) }))
}

// change is one monmap setting to write.
type change struct {
	name    string
	value   []ceph.KeyType
	narrows bool
}

// nextChange allows a cipher before it is used, and forbids one only after that has stopped.
func nextChange(have ceph.Ciphers, allowed []ceph.KeyType, keyType ceph.KeyType) (change, bool) {
	chosen := []ceph.KeyType{keyType}
	allowed = sliceutil.Union(allowed, chosen)
	switch wider := sliceutil.Union(have.Allowed, allowed); {
	case have.Allowed == nil:
		return change{}, false
	case !slices.Equal(have.Allowed, wider):
		return change{name: ceph.AllowedCiphers, value: wider}, true
	case have.Preferred != keyType:
		return change{name: ceph.PreferredCipher, value: chosen}, true
	case have.Service != keyType:
		return change{name: ceph.ServiceCipher, value: chosen}, true
	}
	return change{name: ceph.AllowedCiphers, value: allowed, narrows: true}, !slices.Equal(have.Allowed, allowed)
}

func (c change) text() string {
	return strings.Join(sliceutil.Map(c.value, func(cipher ceph.KeyType) string { return string(cipher) }), ",")
}

// syncCiphers changes at most one setting, since each change makes the mons elect.
func (k rotator) syncCiphers(ctx context.Context) (pass.Report, error) {
	allowed := wantedCiphers(k.Spec.Security.Cephx, k.View.Quorum.Ciphers)
	if _, due := nextChange(k.View.Quorum.Ciphers, allowed, k.keyType); !due {
		return pass.Done("The ciphers are set"), nil
	}
	quorum, err := k.Ceph.Quorum(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	next, due := nextChange(quorum.Ciphers, allowed, k.keyType)
	if !due {
		return pass.Done("The ciphers are set"), nil
	}
	why, err := k.whyNotNow(ctx, quorum)
	if err != nil || why != "" {
		// One dead daemon could make this last for ever, so it does not keep the cluster from being Ready.
		return pass.Done("").Warn(ReasonSettingCiphers, "Setting %s to %s waits for %s", next.name, next.text(), why).
			RetryIn(cipherRecheck), err
	}
	if upgrading, err := rollout.UpgradingOSDs(ctx, k.Cluster); err != nil || upgrading {
		return pass.Waiting(ReasonSettingCiphers, "Setting %s to %s waits for the upgraded OSDs to settle", next.name, next.text()).
			RetryIn(recheck), err
	}
	if next.narrows {
		users, err := k.usersOutside(ctx, next.value)
		if err != nil || len(users) > 0 {
			return pass.Done("").Warn(ReasonCipherInUse, "security.cephx.allowedCiphers is not applied, because it would lock out %s; "+
				"rotate their keys to %s or remove them", pass.Some(users), next.text()).RetryIn(cipherRecheck), err
		}
	}
	return pass.Waiting(ReasonSettingCiphers, "Setting %s to %s", next.name, next.text()).RetryIn(recheck),
		k.Ceph.MonSet(ctx, next.name, next.text())
}

// whyNotNow names what must come before any change of keys or ciphers, or nothing.
func (k rotator) whyNotNow(ctx context.Context, quorum ceph.Quorum) (string, error) {
	if out := quorum.Out(); len(out) > 0 {
		return "the mons " + pass.Some(out) + " to join the quorum", nil
	}
	if !k.Image.Version.Supports(k.keyType) {
		return "an image that can read keys of type " + string(k.keyType), nil
	}
	running, err := k.Ceph.Versions(ctx)
	if err != nil {
		return "", err
	}
	// An OSD that is down is not among the running, and will come back as what it was.
	osds, err := k.Ceph.DaemonVersions(ctx, "osd")
	if err != nil {
		return "", err
	}
	for _, version := range slices.AppendSeq(running.Of(ceph.Overall), maps.Values(osds)) {
		if !version.Supports(k.keyType) {
			return "every daemon to run a Ceph that can read keys of type " + string(k.keyType), nil
		}
	}
	return "", nil
}

func (k rotator) usersOutside(ctx context.Context, allowed []ceph.KeyType) ([]string, error) {
	users, err := k.Ceph.AuthList(ctx)
	var outside []string
	for _, user := range append(users, ceph.User{Entity: ceph.MonEntity, Key: k.credentials.MonKey}) {
		// Ceph makes the bootstrap users by itself, and corvid uses none.
		if !slices.Contains(allowed, typeOf(user.Key)) && !strings.HasPrefix(user.Entity, "client.bootstrap-") {
			outside = append(outside, user.Entity)
		}
	}
	return sliceutil.Union(outside), err
}
