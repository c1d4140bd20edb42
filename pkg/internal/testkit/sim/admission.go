package sim

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	fieldpath "k8s.io/apimachinery/pkg/util/validation/field"
	clienttesting "k8s.io/client-go/testing"
)

var (
	nodes       = corev1.Resource("nodes")
	pods        = corev1.Resource("pods")
	services    = corev1.Resource("services")
	secrets     = corev1.Resource("secrets")
	configMaps  = corev1.Resource("configmaps")
	claims      = corev1.Resource("persistentvolumeclaims")
	events      = corev1.Resource("events")
	deployments = appsv1.Resource("deployments")
	daemonSets  = appsv1.Resource("daemonsets")
	jobs        = batchv1.Resource("jobs")
)

// admit defaults and checks an object as the API server would, where corvid could get it wrong.
func (s *store) admit(resource resourceID, old, obj object) error {
	faults := metavalidation.ValidateLabels(obj.GetLabels(), fieldpath.NewPath("metadata", "labels"))
	faults = append(faults, apivalidation.ValidateAnnotations(obj.GetAnnotations(), fieldpath.NewPath("metadata", "annotations"))...)
	invalid := func(path, detail string) {
		faults = append(faults, fieldpath.Invalid(fieldpath.NewPath(path), obj.GetName(), detail))
	}
	for _, fault := range validation.IsDNS1123Subdomain(obj.GetName()) {
		invalid("metadata.name", fault)
	}
	switch obj := obj.(type) {
	case *corev1.Secret:
		if obj.Data == nil && len(obj.StringData) > 0 {
			obj.Data = map[string][]byte{}
		}
		for key, text := range obj.StringData {
			obj.Data[key] = []byte(text)
		}
		obj.StringData = nil
	case *corev1.Service:
		if fault := s.assignAddress(old, obj); fault != "" {
			invalid("spec.clusterIPs", fault)
		}
	case *batchv1.Job:
		if len(obj.Name) > validation.LabelValueMaxLength {
			invalid("spec.template.labels", "must be no more than 63 characters")
		}
	case *appsv1.Deployment:
		faults = append(faults, metavalidation.ValidateLabels(obj.Spec.Template.Labels, fieldpath.NewPath("spec", "template", "labels"))...)
		if !labels.SelectorFromValidatedSet(obj.Spec.Selector.MatchLabels).Matches(labels.Set(obj.Spec.Template.Labels)) {
			invalid("spec.template.metadata.labels", "selector does not match template labels")
		}
		if old != nil && !equality.Semantic.DeepEqual(old.(*appsv1.Deployment).Spec.Selector, obj.Spec.Selector) {
			invalid("spec.selector", "field is immutable")
		}
	}
	if len(faults) > 0 {
		return apierrors.NewInvalid(schema.GroupKind{Group: resource.Group, Kind: resource.Resource}, obj.GetName(), faults)
	}
	if old == nil {
		return s.refusePod(obj)
	}
	return nil
}

func isDryRun(action clienttesting.Action) bool {
	create, isCreate := action.(clienttesting.CreateActionImpl)
	return isCreate && len(create.CreateOptions.DryRun) > 0
}

func (s *store) dryRun(resource resourceID, obj object) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return obj, s.admit(resource, nil, obj)
}

// Services get addresses from the ranges kept for documentation, and never the same one twice.
func (s *store) assignAddress(old object, service *corev1.Service) string {
	spec := &service.Spec
	if old != nil {
		if was := old.(*corev1.Service).Spec; spec.ClusterIP == "" || spec.ClusterIP == was.ClusterIP {
			spec.ClusterIP, spec.ClusterIPs = was.ClusterIP, was.ClusterIPs
			return ""
		}
		return "may not change once set"
	}
	if spec.ClusterIP == "" && len(spec.ClusterIPs) > 0 {
		spec.ClusterIP = spec.ClusterIPs[0]
	}
	taken := func() bool {
		for _, other := range s.objects[services] {
			if other.(*corev1.Service).Spec.ClusterIP == spec.ClusterIP {
				return true
			}
		}
		return false
	}
	if spec.ClusterIP != "" && spec.ClusterIP != corev1.ClusterIPNone && taken() {
		return fmt.Sprintf("failed to allocate IP %s: provided IP is already allocated", spec.ClusterIP)
	}
	for chosen := spec.ClusterIP != ""; !chosen; chosen = !taken() {
		s.lastAddress++
		spec.ClusterIP = fmt.Sprintf("198.51.100.%d", s.lastAddress)
		if slices.Index(spec.IPFamilies, corev1.IPv6Protocol) == 0 {
			spec.ClusterIP = fmt.Sprintf("2001:db8:5::%d", s.lastAddress)
		}
	}
	spec.ClusterIPs = []string{spec.ClusterIP}
	return ""
}

// Only a pod that a kubelet runs has a grace period.
func gracePeriod(obj object, opts metav1.DeleteOptions) time.Duration {
	pod, isPod := obj.(*corev1.Pod)
	if !isPod || pod.Spec.NodeName == "" || finished(pod) {
		return 0
	}
	for _, seconds := range []*int64{opts.GracePeriodSeconds, pod.Spec.TerminationGracePeriodSeconds} {
		if seconds != nil {
			return time.Duration(*seconds) * time.Second
		}
	}
	return corev1.DefaultTerminationGracePeriodSeconds * time.Second
}

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}
