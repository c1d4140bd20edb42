package fit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	secretKind    = "Secret"
	configMapKind = "ConfigMap"
)

// source is a Secret or a ConfigMap.
type source struct{ kind, name string }

// need is a source without which the kubelet starts no container, and the keys that it must have.
type need struct {
	source
	keys []string
}

type needs []need

func (n *needs) add(kind, name string, optional *bool, items ...corev1.KeyToPath) {
	if optional != nil && *optional {
		return
	}
	keys := sliceutil.Map(items, func(item corev1.KeyToPath) string { return item.Key })
	*n = append(*n, need{source{kind, name}, keys})
}

func (n *needs) addVolume(volume corev1.Volume) {
	if s := volume.Secret; s != nil {
		n.add(secretKind, s.SecretName, s.Optional, s.Items...)
	}
	if c := volume.ConfigMap; c != nil {
		n.add(configMapKind, c.Name, c.Optional, c.Items...)
	}
	if volume.Projected == nil {
		return
	}
	for _, part := range volume.Projected.Sources {
		if s := part.Secret; s != nil {
			n.add(secretKind, s.Name, s.Optional, s.Items...)
		}
		if c := part.ConfigMap; c != nil {
			n.add(configMapKind, c.Name, c.Optional, c.Items...)
		}
	}
}

func (n *needs) addEnv(container corev1.Container) {
	for _, from := range container.EnvFrom {
		if s := from.SecretRef; s != nil {
			n.add(secretKind, s.Name, s.Optional)
		}
		if c := from.ConfigMapRef; c != nil {
			n.add(configMapKind, c.Name, c.Optional)
		}
	}
	for _, env := range container.Env {
		if env.ValueFrom == nil {
			continue
		}
		if s := env.ValueFrom.SecretKeyRef; s != nil {
			n.add(secretKind, s.Name, s.Optional, corev1.KeyToPath{Key: s.Key})
		}
		if c := env.ValueFrom.ConfigMapKeyRef; c != nil {
			n.add(configMapKind, c.Name, c.Optional, corev1.KeyToPath{Key: c.Key})
		}
	}
}

func (k *Check) missingSource(ctx context.Context, pod *corev1.PodSpec) (string, error) {
	var all needs
	for _, volume := range pod.Volumes {
		all.addVolume(volume)
	}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		all.addEnv(container)
	}
	for _, need := range all {
		keys, found, err := k.keysOf(ctx, need.source)
		if err != nil {
			return "", err
		}
		if !found {
			return fmt.Sprintf("it needs %s %s, which does not exist; create it, or correct the spec", need.kind, need.name), nil
		}
		if i := slices.IndexFunc(need.keys, func(key string) bool { return !slices.Contains(keys, key) }); i >= 0 {
			return fmt.Sprintf("it needs the key %q, which %s %s lacks; add it", need.keys[i], need.kind, need.name), nil
		}
	}
	return "", nil
}

func (k *Check) keysOf(ctx context.Context, s source) ([]string, bool, error) {
	if keys, known := k.keys[s]; known {
		return keys, true, nil
	}
	if s.kind == secretKind {
		secret, found, err := k.c.Kube.Secrets.Live(ctx, k.c.Namespace, s.name)
		if found {
			k.keys[s] = slices.Collect(maps.Keys(secret.Data))
		}
		return k.keys[s], found, err
	}
	configMap, found, err := k.c.Kube.ConfigMaps.Live(ctx, k.c.Namespace, s.name)
	if found {
		k.keys[s] = slices.AppendSeq(slices.Collect(maps.Keys(configMap.Data)), maps.Keys(configMap.BinaryData))
	}
	return k.keys[s], found, err
}
