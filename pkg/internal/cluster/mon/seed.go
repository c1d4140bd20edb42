package mon

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const (
	// SeedsName is the ConfigMap with a Seed for each mon that has not been in quorum yet.
	SeedsName = "corvid-mon-seeds"
	// SeedVariable holds a mon's Seed, if it has one, when its container starts.
	SeedVariable = "CORVID_MON_SEED"
	// SeedFormat is the version of a Seed.
	SeedFormat = 1
)

// ErrNoStore is how a mon with neither a store nor a Seed fails. The operator looks for its text.
var ErrNoStore = errors.New("the mon's store is gone")

// Seed is a mon's leave to make an empty store. It is not in the pod template, so that it can be withdrawn:
// a majority of mons that had lost their stores would otherwise found an empty cluster under the old fsid.
type Seed struct {
	Format int    `json:"format"`
	FSID   string `json:"fsid"`
	// Mons is the store's first monmap. A mon that is not in it cannot found a cluster, only join one.
	Mons map[string]string `json:"mons"`
	// The ciphers are empty for a Ceph that has only one.
	AllowedCiphers []ceph.KeyType `json:"allowedCiphers,omitempty"`
	Cipher         ceph.KeyType   `json:"cipher,omitempty"`
}

func seedEnv(id string) corev1.EnvVar {
	return corev1.EnvVar{Name: SeedVariable, ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{
		LocalObjectReference: corev1.LocalObjectReference{Name: SeedsName}, Key: id, Optional: new(true),
	}}}
}

func (r *run) seeds(w world) map[string]Seed {
	seeds := map[string]Seed{}
	if plan := w.state.Founding; plan != nil {
		for _, m := range plan.Mons {
			if w.state.unborn(m.ID) {
				seeds[m.ID] = r.seed(monsOf(plan.Mons), r.Spec.Security.Cephx.AllowedCiphers)
			}
		}
	}
	if m := w.state.starter(); m != nil && w.state.Change.Joined.IsZero() && w.state.Change.Abandoned.IsZero() {
		seeds[m.ID] = r.seed(w.monsBut(m.ID), nil)
	}
	return seeds
}

func (r *run) seed(mons []mon, allowed []string) Seed {
	seed := Seed{Format: SeedFormat, FSID: r.FSID, Mons: endpointsOf(mons, 0).Mons}
	keyType, err := ceph.KeyTypeOf(r.credentials.MonKey)
	if err != nil || !r.Image.Version.SupportsAES256K() {
		return seed
	}
	seed.Cipher = keyType
	for _, cipher := range []ceph.KeyType{ceph.AES, ceph.AES256K} {
		if cipher == keyType || len(allowed) == 0 || slices.Contains(allowed, string(cipher)) {
			seed.AllowedCiphers = append(seed.AllowedCiphers, cipher)
		}
	}
	return seed
}

func (r *run) keepSeeds(ctx context.Context, w world) error {
	want := &corev1.ConfigMap{ObjectMeta: r.Meta(SeedsName), Data: map[string]string{}}
	for id, seed := range r.seeds(w) {
		encoded, err := json.Marshal(seed)
		if err != nil {
			return err
		}
		want.Data[id] = string(encoded)
	}
	if len(want.Data) == 0 {
		return r.Kube.ConfigMaps.DeleteNamed(ctx, r.Namespace, SeedsName)
	}
	if !r.Image.Known() {
		return nil
	}
	have, err := r.Kube.ConfigMaps.Ensure(ctx, want)
	if err == nil && !maps.Equal(have.Data, want.Data) {
		_, err = r.Kube.ConfigMaps.Patch(ctx, have, func(next *corev1.ConfigMap) { next.Data = want.Data })
	}
	return err
}
