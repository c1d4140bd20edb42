package csidriver

import (
	"context"
	"fmt"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// standing is how far a DaemonSet's template is believed. Anybody can write one, but admission decides on its pods.
// The zero value, which `corvid adopt --csi` sees, counts as the socket's server but is not adopted.
type standing int

const (
	// proven is in a trusted namespace, or has a pod on the socket.
	proven standing = iota + 1
	// away was proven at an earlier look. It still counts, so that no second driver starts while its pods are replaced.
	away
	// hollow does not count until it has a pod on the socket, however new it is: a tenant could make it anew for ever.
	hollow
)

func (w *world) vet(ctx context.Context, sets []*appsv1.DaemonSet, trusted []string) (map[types.UID]standing, error) {
	standings := map[types.UID]standing{}
	for _, set := range sets {
		if socketOf(set) == "" {
			continue
		}
		admitted := slices.Contains(trusted, set.Namespace)
		if !admitted {
			var err error
			if admitted, err = w.hasPodOnSocket(ctx, set); err != nil {
				return nil, fmt.Errorf("list the pods of DaemonSet %s/%s: %w", set.Namespace, set.Name, err)
			}
		}
		switch last := w.survey.value.standings[set.UID]; {
		case admitted:
			standings[set.UID] = proven
		case last == proven || last == away:
			standings[set.UID] = away
		default:
			standings[set.UID] = hollow
		}
	}
	return standings, nil
}

// hasPodOnSocket uses the raw client, since the others trim a pod's volumes away.
func (w *world) hasPodOnSocket(ctx context.Context, set *appsv1.DaemonSet) (bool, error) {
	selector, err := metav1.LabelSelectorAsSelector(set.Spec.Selector)
	if err != nil {
		return false, err
	}
	driver, options := socketOf(set), metav1.ListOptions{LabelSelector: selector.String(), Limit: 50}
	for {
		page, err := w.Kube.Core.CoreV1().Pods(set.Namespace).List(ctx, options)
		if err != nil {
			return false, err
		}
		found := slices.ContainsFunc(page.Items, func(pod corev1.Pod) bool { return path.Base(socketDir(pod.Spec)) == driver })
		if options.Continue = page.Continue; found || page.Continue == "" {
			return found, nil
		}
	}
}
