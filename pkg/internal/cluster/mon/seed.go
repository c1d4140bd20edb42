package mon

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

func seedEnv(id string) corev1.EnvVar {
	return corev1.EnvVar{Name: monpod.SeedVariable, ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{
		LocalObjectReference: corev1.LocalObjectReference{Name: monpod.SeedsName}, Key: id, Optional: new(true),
	}}}
}

func (r *run) seeds(o observed, founding []string) map[string]monpod.Seed {
	seeds := map[string]monpod.Seed{}
	if plan := o.state.Bootstrap; plan != nil {
		for _, m := range plan.Mons {
			if o.state.neverJoined(m.ID) {
				seeds[m.ID] = r.seed(monsOf(plan.Mons), founding)
			}
		}
	}
	if m := o.state.startedMon(); m != nil && o.state.Change.Joined.IsZero() && o.state.Change.Abandoned.IsZero() {
		seed := r.seed(o.monsBut(m.ID), nil)
		seed.ElectionEpoch = o.state.Change.ElectionEpoch
		seeds[m.ID] = seed
	}
	return seeds
}

func (r *run) seed(mons []mon, allowed []string) monpod.Seed {
	seed := monpod.Seed{Format: monpod.SeedFormat, FSID: r.FSID, Mons: endpointsOf(mons, 0).Mons}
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

func (r *run) keepSeeds(ctx context.Context, o observed) error {
	var founding []string
	if o.state.Bootstrap != nil {
		var err error
		if founding, err = daemon.FoundingCiphers(ctx, r.Cluster); err != nil {
			return err
		}
	}
	want := &corev1.ConfigMap{ObjectMeta: r.Meta(monpod.SeedsName), Data: map[string]string{}}
	for id, seed := range r.seeds(o, founding) {
		encoded, err := json.Marshal(seed)
		if err != nil {
			return err
		}
		want.Data[id] = string(encoded)
	}
	if len(want.Data) == 0 {
		return r.Kube.ConfigMaps.DeleteNamed(ctx, r.Namespace, monpod.SeedsName)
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
