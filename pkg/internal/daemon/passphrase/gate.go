package passphrase

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// Objection says why an OSD could not open its disk if it were restarted now, or returns "".
func Objection(ctx context.Context, c *pass.Cluster, d *appsv1.Deployment) (string, error) {
	place, uuid := PlaceOf(d, c.Spec), osdpod.Env(d, osdpod.EnvUUID)
	if !place.Usable() { // its store is not corvid's to ask, or it has none
		if c.Ceph == nil || !InMons(d) {
			return "", nil
		}
		lost, err := LostInMons(ctx, c, d)
		if lost {
			return "the mons have lost its passphrase, " + osdkey.MonKey(uuid) + "; import an identity export that holds it", nil
		}
		return "", err
	}
	claim := ClaimOf(d)
	stored, err := Read(ctx, c, place, claim)
	if err != nil {
		return "its passphrase cannot be read: " + err.Error(), nil
	}
	if c.Ceph == nil {
		return "", nil
	}
	history, err := LoadHistory(ctx, c, uuid)
	if outdated := history.Check(claim, stored); outdated != nil {
		return outdated.Error(), nil
	}
	return "", err
}

// InMons reports whether the mons keep an OSD's passphrase.
func InMons(d *appsv1.Deployment) bool {
	return d.Labels[osdpod.LabelClaim] == "" && osdpod.Encrypted(d)
}

// LostInMons reports whether the mons lack the passphrase of an encrypted OSD on a host.
func LostInMons(ctx context.Context, c *pass.Cluster, d *appsv1.Deployment) (bool, error) {
	uuid := osdpod.Env(d, osdpod.EnvUUID)
	_, err := c.Ceph.ConfigKeyGet(ctx, osdkey.MonKey(uuid))
	if !ceph.IsNotFound(err) {
		return false, err
	}
	if !rollout.BuiltByRook(d) {
		return true, nil
	}
	// Rook also labels a plain OSD as encrypted once the spec asks for that.
	if _, err = c.Ceph.AuthGet(ctx, "client.osd-lockbox."+uuid); ceph.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// ClaimOf names the data claim of an OSD, which its label may have cut short.
func ClaimOf(d *appsv1.Deployment) string {
	for _, name := range osdpod.Claims(d) {
		if naming.LabelValue(name) == d.Labels[osdpod.LabelClaim] {
			return name
		}
	}
	return d.Labels[osdpod.LabelClaim]
}

// History is what rotations have done to one OSD. The mons keep it, so a restored backup cannot take it back.
type History struct {
	// Rotated is when the last rotation ended.
	Rotated time.Time `json:"rotated,omitzero"`
	// Retired are the fingerprints of the latest passphrases that no longer open the disks.
	Retired []string `json:"retired,omitempty"`
}

const (
	historyVersion = 1
	retiredKept    = 100
)

// historyKey is among those that the mons delete with the OSD.
func historyKey(uuid string) string { return osdkey.MonPrefix + uuid + "/corvid-rotations" }

// LoadHistory returns the zero value for an OSD that was never rotated.
func LoadHistory(ctx context.Context, c *pass.Cluster, uuid string) (History, error) {
	text, err := c.Ceph.ConfigKeyGet(ctx, historyKey(uuid))
	if ceph.IsNotFound(err) {
		return History{}, nil
	} else if err != nil {
		return History{}, err
	}
	history, err := envelope.Open[History](string(text), historyVersion)
	if err != nil {
		return History{}, fmt.Errorf("read the config-key %s: %w", historyKey(uuid), err)
	}
	return *history, nil
}

// After notes that an OSD's key slots have just been made to agree with held.
func (h History) After(ctx context.Context, c *pass.Cluster, uuid string, held osdkey.Passphrases) (History, error) {
	h.Retired = slices.DeleteFunc(slices.Clone(h.Retired), func(fingerprint string) bool {
		return slices.ContainsFunc(osdkey.Slots, func(slot osdkey.Slot) bool { return fingerprint == osdkey.Fingerprint(held[slot]) })
	})
	if obsolete := held.Obsolete(); obsolete != "" {
		h.Rotated, h.Retired = time.Now().UTC(), append(h.Retired[max(0, len(h.Retired)+1-retiredKept):], osdkey.Fingerprint(obsolete))
	}
	text, err := envelope.Seal(&h, historyVersion)
	if err != nil {
		return h, err
	}
	return h, c.Ceph.ConfigKeySet(ctx, historyKey(uuid), []byte(text))
}

// Check fails if a passphrase is known not to open the disks.
func (h History) Check(claim, passphrase string) error {
	if slices.Contains(h.Retired, osdkey.Fingerprint(passphrase)) {
		return fmt.Errorf("the entry %s holds a passphrase that a rotation has retired, as after a restore; put the latest one back",
			osdkey.Current.Entry(claim))
	}
	return nil
}
