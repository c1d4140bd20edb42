package operate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/rookinstall"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// annotationReplicas is on ceph-csi-operator while it is stopped, so that a second run starts it again if the first was cut short.
const annotationReplicas = "corvid/replicas"

func adoptCSI(ctx context.Context, s *session.Session, flags session.Consent, timeout time.Duration) error {
	if rooks, err := takeover.RookOperators(ctx, s.Kube, s.Namespace); err != nil {
		return err
	} else if len(rooks) > 0 {
		return errors.New("the cluster is still Rook's, whose operator would make its drivers again; run `corvid adopt` first")
	}
	handovers, ours, err := csidriver.PlanHandovers(ctx, s.Kube, s.Namespace)
	if err != nil {
		return err
	}
	operators, err := csiOperators(ctx, s.Kube)
	if err != nil {
		return err
	}
	requested := slices.ContainsFunc(handovers, func(h csidriver.Handover) bool { return h.Requested })
	operators = slices.DeleteFunc(operators, func(d *appsv1.Deployment) bool {
		return !requested && d.Annotations[annotationReplicas] == ""
	})
	if len(handovers)+len(operators) == 0 {
		s.Say("Nobody else runs a CSI driver for CephCluster %s/%s, so there is nothing to take over.", s.Namespace, s.Cluster.Name)
		if len(ours) == 0 || flags.DryRun {
			return nil
		}
		return awaitDrivers(ctx, s, ours, timeout)
	}
	if agreed, err := s.Confirm(ctx, flags, s.Cluster.Name, describeHandovers(s, handovers, operators)...); !agreed {
		return err
	}
	// It runs on afterwards, since old node plugins get new mon addresses from it. So it does after a failure.
	err = handOver(ctx, s, handovers, operators, timeout)
	if err := errors.Join(err, restartCSIOperators(context.WithoutCancel(ctx), s.Kube, operators)); err != nil {
		return err
	}
	return awaitDrivers(ctx, s, append(ours, sliceutil.Map(handovers, func(h csidriver.Handover) string { return h.Driver })...), timeout)
}

func csiOperators(ctx context.Context, client *kube.Client) ([]*appsv1.Deployment, error) {
	deployments, err := client.Deployments.ListLive(ctx, "", nil)
	return slices.DeleteFunc(deployments, func(d *appsv1.Deployment) bool { return !rookinstall.IsCSIOperator(d) }), err
}

func describeHandovers(s *session.Session, handovers []csidriver.Handover, operators []*appsv1.Deployment) (steps []string) {
	for _, d := range operators {
		steps = append(steps, fmt.Sprintf("stop Deployment %s/%s for a moment", d.Namespace, d.Name))
	}
	for _, h := range handovers {
		printSection(s, "Settings that "+h.Driver+" keeps, unless corvid's own say otherwise",
			sliceutil.Map(slices.Sorted(maps.Keys(h.Settings)), func(key string) string { return key + "=" + h.Settings[key] }))
		if h.Requested {
			steps = append(steps, fmt.Sprintf("delete Driver %s/%s, and keep its pods", h.Namespace, h.Driver))
		}
		if h.DaemonSet == "" {
			steps = append(steps, fmt.Sprintf("have corvid run %s, which no DaemonSet does", h.Driver))
		} else {
			steps = append(steps, fmt.Sprintf("have corvid replace DaemonSet %s/%s and its controller, one node at a time; "+
				"a node with FUSE or NBD mounts keeps its plugin until it has none", h.Namespace, h.DaemonSet))
		}
	}
	return steps
}

// handOver stops ceph-csi-operator first. A pass of it could give a Driver that is being deleted its DaemonSet back, to be deleted with it.
func handOver(ctx context.Context, s *session.Session, handovers []csidriver.Handover, operators []*appsv1.Deployment,
	timeout time.Duration) error {
	for _, d := range operators {
		if _, err := s.Kube.Deployments.PatchAnyVersion(ctx, d, func(next *appsv1.Deployment) {
			if next.Annotations[annotationReplicas] == "" && next.Spec.Replicas != nil {
				metav1.SetMetaDataAnnotation(&next.ObjectMeta, annotationReplicas, strconv.Itoa(int(*next.Spec.Replicas)))
			}
			next.Spec.Replicas = new(int32(0))
		}); err != nil {
			return err
		}
	}
	return s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		for _, d := range operators {
			pods, err := s.Kube.Pods.ListLive(ctx, d.Namespace, d.Spec.Template.Labels)
			if err != nil || slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !kube.PodEnded(pod) }) {
				return "Waiting for ceph-csi-operator to stop", false, err
			}
		}
		for ; len(handovers) > 0; handovers = handovers[1:] {
			h := handovers[0]
			if gone, err := h.Withdraw(ctx, s.Kube); !gone {
				return "Waiting for Driver " + h.Driver + " to go", false, err
			}
			if h.ConfigMap != "" {
				if err := csi.Import(ctx, s.Kube, s.Namespace, h.Namespace, h.ConfigMap); kube.IsStale(err) {
					return "Copying ConfigMap " + h.ConfigMap, false, nil
				} else if err != nil {
					return "", false, err
				}
			}
			if err := h.Commit(ctx, s.Kube); err != nil {
				return "", false, err
			}
		}
		return "Handed over", true, nil
	})
}

func restartCSIOperators(ctx context.Context, client *kube.Client, operators []*appsv1.Deployment) error {
	var errs []error
	for _, stale := range operators {
		d, found, err := client.Deployments.Live(ctx, stale.Namespace, stale.Name)
		if found {
			_, err = client.Deployments.PatchAnyVersion(ctx, d, func(next *appsv1.Deployment) {
				if replicas, err := strconv.ParseInt(next.Annotations[annotationReplicas], 10, 32); err == nil {
					next.Spec.Replicas = new(int32(replicas))
				}
				delete(next.Annotations, annotationReplicas)
			})
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func awaitDrivers(ctx context.Context, s *session.Session, drivers []string, timeout time.Duration) error {
	err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		if err := s.Refresh(ctx); err != nil {
			return "", false, err
		}
		condition := cephv1.FindCondition(s.Cluster.Status.Conditions, csidriver.Condition)
		for _, driver := range drivers {
			if done, err := csidriver.TakenOver(ctx, s.Kube, driver, condition); !done {
				return s.ConditionOrWait(csidriver.Condition).Message, false, err
			}
		}
		return condition.Message, true, nil
	})
	if err != nil {
		return err
	}
	for _, warning := range s.Cluster.Status.Warnings {
		if warning.Component == string(csidriver.Condition) {
			s.Say("%s", session.OneLine(warning.Message))
		}
	}
	s.Say("corvid runs %s. Take the old driver out of your manifests or charts once no node keeps an old plugin.",
		strings.Join(drivers, " and "))
	return nil
}
