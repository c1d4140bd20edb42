package kube

import (
	"maps"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// annotationSpecHash notices a field that has left the wanted spec, which a
// comparison cannot tell from one that the server filled in.
const annotationSpecHash = "corvid/spec-hash"

func mergeSecret(have, want *corev1.Secret) {
	if have.Data == nil {
		have.Data = map[string][]byte{}
	}
	maps.Copy(have.Data, want.Data)
	for key, text := range want.StringData {
		have.Data[key] = []byte(text)
	}
}

func mergeConfigMap(have, want *corev1.ConfigMap) { have.Data = Merged(have.Data, want.Data) }

// The address, the type and the node ports are the server's or the admin's.
func mergeService(have, want *corev1.Service) {
	for i := range want.Spec.Ports {
		port := &want.Spec.Ports[i]
		if port.Protocol == "" {
			port.Protocol = corev1.ProtocolTCP
		}
		if port.TargetPort == (intstr.IntOrString{}) {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
		for _, old := range have.Spec.Ports {
			if old.Name == port.Name && port.NodePort == 0 {
				port.NodePort = old.NodePort
			}
		}
	}
	have.Spec.Ports = want.Spec.Ports
	have.Spec.Selector = want.Spec.Selector
	have.Spec.PublishNotReadyAddresses = want.Spec.PublishNotReadyAddresses
}

func mergeBudget(have, want *policyv1.PodDisruptionBudget) { have.Spec = want.Spec }

func mergeEndpointSlice(have, want *discoveryv1.EndpointSlice) {
	for i := range want.Ports {
		if want.Ports[i].Protocol == nil {
			want.Ports[i].Protocol = new(corev1.ProtocolTCP)
		}
	}
	have.Endpoints, have.Ports = want.Endpoints, want.Ports
}

func mergeRole(have, want *rbacv1.Role) { have.Rules = want.Rules }

func mergeRoleBinding(have, want *rbacv1.RoleBinding) { have.Subjects = want.Subjects }

func mergeDeployment(have, want *appsv1.Deployment) {
	mergeDefaulted(&have.ObjectMeta, &have.Spec, want.Spec)
}

func mergeDaemonSet(have, want *appsv1.DaemonSet) {
	mergeDefaulted(&have.ObjectMeta, &have.Spec, want.Spec)
}

func mergeCronJob(have, want *batchv1.CronJob) {
	mergeDefaulted(&have.ObjectMeta, &have.Spec, want.Spec)
}

// mergeDefaulted replaces a spec to which the server adds many defaults.
func mergeDefaulted[Spec any](meta *metav1.ObjectMeta, have *Spec, want Spec) {
	hash := Hash(want)
	if meta.Annotations[annotationSpecHash] != hash || !holds(reflect.ValueOf(*have), reflect.ValueOf(want)) {
		*have = want
		metav1.SetMetaDataAnnotation(meta, annotationSpecHash, hash)
	}
}

// holds reports whether have agrees with every field that want sets.
func holds(have, want reflect.Value) bool {
	if want.IsZero() || equality.Semantic.DeepEqual(have.Interface(), want.Interface()) {
		return true
	}
	switch want.Kind() {
	case reflect.Pointer:
		return !have.IsNil() && want.Elem().Kind() == reflect.Struct && holds(have.Elem(), want.Elem())
	case reflect.Struct:
		for i := range want.NumField() {
			if !want.Type().Field(i).IsExported() || !holds(have.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		for i := range want.Len() {
			if have.Len() != want.Len() || !holds(have.Index(i), want.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Map:
		for key, value := range want.Seq2() {
			if found := have.MapIndex(key); !found.IsValid() || !holds(found, value) {
				return false
			}
		}
		return true
	default:
		return false
	}
}
