package harness

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"
)

const (
	stockNamespace = "corvid-system"
	operatorName   = "corvid-operator"
	settingsName   = "rook-ceph-operator-config"
	hashAnnotation = "corvid/e2e-hash"
)

var crds = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

func (l *Lab) owned() map[string]string { return map[string]string{OwnerLabel: l.Namespace} }

func (l *Lab) watchedNamespaces() []string {
	names := []string{l.Namespace}
	for _, suffix := range l.options.ExtraNamespaces {
		names = append(names, l.Namespace+"-"+suffix)
	}
	return names
}

// CreateNamespace makes a namespace that goes with the test, once an earlier one of that name has gone.
func (l *Lab) CreateNamespace(name string) {
	l.T.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: l.owned()}}
	l.Must(poll(l.Ctx, 2*time.Minute, func() error {
		_, err := l.Kube.CoreV1().Namespaces().Create(l.Ctx, namespace, metav1.CreateOptions{})
		return err
	}))
}

// install applies install.yaml, moved to the test's own operator namespace.
func (l *Lab) install() { l.installFrom(Repo("manifests", "install.yaml")) }

// LastRelease returns the directory of the last release's programs and install.yaml, or skips the test.
func LastRelease(t testing.TB) string {
	dir := os.Getenv("CORVID_E2E_LAST_RELEASE")
	if dir == "" {
		t.Skip("needs the last release, which e2e/run builds only where git's history has its commit")
	}
	return dir
}

// InstallRelease applies a release's own install.yaml, in a lab with NoOperator. It needs Alone, since tests share CRDs and roles.
func (l *Lab) InstallRelease(dir string) {
	l.T.Helper()
	if !l.options.Alone {
		l.T.Fatal("a test that installs a release needs Options.Alone")
	}
	l.OperatorImage = l.Run("operator", l.Namespace, dir)
	l.installFrom(filepath.Join(dir, "install.yaml"))
}

// UpgradeOperator applies the checkout's install.yaml over a release's, and returns when its operator is ready.
func (l *Lab) UpgradeOperator() {
	l.T.Helper()
	l.OperatorImage = l.Run("operator", l.Namespace, l.build)
	l.install()
}

// UpgradeToNextImage is UpgradeOperator for a lab that runs this checkout already. The programs are the same, and the image is new.
func (l *Lab) UpgradeToNextImage() {
	l.T.Helper()
	next := filepath.Join(l.build, l.Namespace)
	l.Must(os.Mkdir(next, 0o755))
	for _, program := range []string{"corvid", "corvid-agent", "corvid-operator"} {
		l.Must(os.Link(filepath.Join(l.build, program), filepath.Join(next, program)))
	}
	l.Must(os.WriteFile(filepath.Join(next, "corvid-next"), []byte("next"), 0o644))
	l.OperatorImage = l.Run("operator", l.Namespace, next)
	l.install()
}

func (l *Lab) installFrom(manifest string) {
	l.SetSettings(l.options.Settings)
	text, err := os.ReadFile(manifest)
	l.Must(err)
	moved := strings.NewReplacer("corvid:TAG", l.OperatorImage, stockNamespace, l.OperatorNamespace).Replace(string(text))
	documents := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(moved)))
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		l.Must(err)
		l.installObject(document)
	}
	l.WaitForOperator()
}

func decode[T any](l *Lab, document []byte) *T {
	object := new(T)
	l.Must(yaml.Unmarshal(document, object))
	return object
}

func (l *Lab) installObject(document []byte) {
	var err error
	update, rbac := metav1.UpdateOptions{}, l.Kube.RbacV1() // RBAC objects are created by an update
	switch kind := decode[metav1.TypeMeta](l, document).Kind; kind {
	case "", "Namespace":
	case "CustomResourceDefinition":
		l.installCRD(document)
	case "ClusterRole":
		l.installRole(decode[rbacv1.ClusterRole](l, document))
	case "ClusterRoleBinding":
		binding := decode[rbacv1.ClusterRoleBinding](l, document)
		binding.Name, binding.RoleRef.Name = l.privateName(binding.Name), l.privateName(binding.RoleRef.Name)
		_, err = rbac.ClusterRoleBindings().Update(l.Ctx, binding, update)
	case "RoleBinding":
		_, err = rbac.RoleBindings(l.OperatorNamespace).Update(l.Ctx, decode[rbacv1.RoleBinding](l, document), update)
	case "ServiceAccount":
		account := decode[corev1.ServiceAccount](l, document)
		_, err = l.Kube.CoreV1().ServiceAccounts(l.OperatorNamespace).Create(l.Ctx, account, metav1.CreateOptions{})
		if apierrors.IsAlreadyExists(err) {
			err = nil
		}
	case "Deployment":
		l.installOperator(decode[appsv1.Deployment](l, document))
	default:
		l.Apply(string(document))
	}
	l.Must(err)
}

// privateName gives each test its own copy of the operator's ClusterRole and binding.
func (l *Lab) privateName(name string) string {
	if name != operatorName || l.options.Stock {
		return name
	}
	return name + "-" + l.Namespace
}

// installCRD skips a CRD that is already there, because the API server takes seconds over ours.
func (l *Lab) installCRD(document []byte) {
	crd := decode[unstructured.Unstructured](l, document)
	hash := fmt.Sprintf("%x", sha256.Sum256(document))
	client := l.Dynamic.Resource(crds)
	if old, err := client.Get(l.Ctx, crd.GetName(), metav1.GetOptions{}); err == nil && old.GetAnnotations()[hashAnnotation] == hash {
		return
	}
	l.Must(unstructured.SetNestedField(crd.Object, hash, "metadata", "annotations", hashAnnotation))
	_, err := client.Apply(l.Ctx, crd.GetName(), crd, metav1.ApplyOptions{FieldManager: "e2e", Force: true})
	l.Must(err)
}

// installRole keeps the rules that another checkout's running test may need in a role that both share.
func (l *Lab) installRole(role *rbacv1.ClusterRole) {
	roles := l.Kube.RbacV1().ClusterRoles()
	if name := l.privateName(role.Name); name != role.Name {
		role.Name, role.Labels = name, l.owned()
	}
	owners, err := os.ReadDir(l.ownerDir(""))
	l.Must(err)
	l.Must(retry.OnError(retry.DefaultRetry, apierrors.IsAlreadyExists, func() error {
		if old, err := roles.Get(l.Ctx, role.Name, metav1.GetOptions{}); err == nil && len(owners) > 1 {
			for _, rule := range old.Rules {
				if !slices.ContainsFunc(role.Rules, func(r rbacv1.PolicyRule) bool { return equality.Semantic.DeepEqual(r, rule) }) {
					role.Rules = append(role.Rules, rule)
				}
			}
		}
		_, err := roles.Update(l.Ctx, role, metav1.UpdateOptions{})
		return err
	}))
}

func (l *Lab) installOperator(deployment *appsv1.Deployment) {
	pod := &deployment.Spec.Template.Spec
	pod.NodeSelector = map[string]string{corev1.LabelHostname: HomeNode}
	if !l.options.Stock {
		watch := corev1.EnvVar{Name: "CORVID_WATCH_NAMESPACE", Value: strings.Join(l.watchedNamespaces(), ",")}
		pod.Containers[0].Env = append(pod.Containers[0].Env, watch)
	}
	deployments := l.Kube.AppsV1().Deployments(l.OperatorNamespace)
	_, err := deployments.Create(l.Ctx, deployment, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		_, err = deployments.Update(l.Ctx, deployment, metav1.UpdateOptions{})
	}
	l.Must(err)
}

// SetSettings replaces the operator's settings. Loop devices stay allowed unless it says otherwise.
func (l *Lab) SetSettings(settings map[string]string) {
	l.T.Helper()
	config := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: settingsName},
		Data:       map[string]string{"ROOK_CEPH_ALLOW_LOOP_DEVICES": "true"},
	}
	maps.Copy(config.Data, l.driverSettings())
	maps.Copy(config.Data, settings)
	client := l.Kube.CoreV1().ConfigMaps(l.OperatorNamespace)
	_, err := client.Update(l.Ctx, config, metav1.UpdateOptions{})
	if apierrors.IsNotFound(err) {
		_, err = client.Create(l.Ctx, config, metav1.CreateOptions{})
	}
	l.Must(err)
}
