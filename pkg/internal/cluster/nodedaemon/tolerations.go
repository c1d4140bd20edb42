package nodedaemon

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func compareTolerations(a, b corev1.Toleration) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(operatorOf(a), operatorOf(b)), cmp.Compare(a.Effect, b.Effect),
		cmp.Compare(a.Value, b.Value))
}

func operatorOf(t corev1.Toleration) corev1.TolerationOperator {
	return cmp.Or(t.Operator, corev1.TolerationOpEqual)
}

func secondsOf(t corev1.Toleration) int64 {
	return *cmp.Or(t.TolerationSeconds, new(int64(math.MaxInt64)))
}

// unionOfTolerations is the same in whatever order the pods come. Of two that differ only in time, the longer stays.
func unionOfTolerations(pods []*corev1.Pod) []corev1.Toleration {
	var all []corev1.Toleration
	for _, pod := range pods {
		for _, t := range pod.Spec.Tolerations {
			t.Operator = operatorOf(t)
			all = append(all, *t.DeepCopy())
		}
	}
	slices.SortFunc(all, func(a, b corev1.Toleration) int {
		return cmp.Or(compareTolerations(a, b), cmp.Compare(secondsOf(b), secondsOf(a)))
	})
	return slices.CompactFunc(all, func(a, b corev1.Toleration) bool { return compareTolerations(a, b) == 0 })
}

// tolerationsInput leaves out the times, which change whenever a mgr moves and are not worth a restart.
func tolerationsInput(union []corev1.Toleration) string {
	if len(union) == 0 {
		return ""
	}
	untimed := slices.Clone(union)
	for i := range untimed {
		untimed[i].TolerationSeconds = nil
	}
	return kube.Hash(untimed)
}
