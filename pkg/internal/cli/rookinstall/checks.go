package rookinstall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Findings are what the admin must mend before a takeover, and what they should know.
type Findings struct{ Obstacles, Warnings []string }

func (f *Findings) obstacle(format string, args ...any) {
	f.Obstacles = append(f.Obstacles, fmt.Sprintf(format, args...))
}

func (f *Findings) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}

// Handover is a running operator of Rook, the clusters that it watches, and the Deployment of corvid's operator.
type Handover struct {
	Rook     *takeover.Operator
	Clusters []*cephv1.CephCluster
	Corvid   *appsv1.Deployment
}

// Compare notes what would go differently under corvid's operator.
func (f *Findings) Compare(ctx context.Context, client *kube.Client, h Handover) error {
	f.checkStoppable(h.Rook)
	f.checkNetwork(h)
	err := f.compareSettings(ctx, client, h)
	for _, cluster := range h.Clusters {
		err = errors.Join(err, f.checkPullSecrets(ctx, client, cluster.Namespace, h.Corvid))
	}
	return err
}

func (f *Findings) checkStoppable(rook *takeover.Operator) {
	for _, pod := range rook.Pods {
		if len(rook.Deployments) == 0 && pod.DeletionTimestamp == nil {
			f.obstacle("Rook's operator runs in pod %s/%s, which belongs to no Deployment: stop it yourself", pod.Namespace, pod.Name)
		}
	}
	for _, d := range rook.Wanted() {
		if controller := metav1.GetControllerOf(d); controller != nil {
			f.warn("%s %s controls Deployment %s/%s, and may scale it up again", controller.Kind, controller.Name, d.Namespace, d.Name)
		}
	}
}

// checkNetwork warns because corvid's operator talks to the OSDs itself.
func (f *Findings) checkNetwork(h Handover) {
	const attachments = "k8s.v1.cni.cncf.io/networks"
	const effect = "If it cannot reach the OSDs, pools and object stores are not managed"
	pod := h.Corvid.Spec.Template
	if pod.Spec.HostNetwork {
		return
	}
	if slices.ContainsFunc(h.Rook.Deployments, func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.HostNetwork }) {
		f.warn("Rook's operator is on the host's network, and corvid's is not. %s: put it there too", effect)
	}
	for _, cluster := range h.Clusters {
		if network := cluster.Spec.Network; network.Provider == "multus" && network.Selectors["public"] != "" &&
			pod.Annotations[attachments] == "" {
			f.warn("CephCluster %s/%s uses Multus, and corvid's operator is not on its public network. %s: give its pod the annotation %s",
				cluster.Namespace, cluster.Name, effect, attachments)
		}
	}
}

// checkPullSecrets finds the Secrets with which a daemon's image is pulled today, and that its next pod would lack.
func (f *Findings) checkPullSecrets(ctx context.Context, client *kube.Client, namespace string, corvid *appsv1.Deployment) error {
	ours := corvid.Spec.Template.Spec.ImagePullSecrets
	for _, secret := range ours {
		if _, found, err := client.Secrets.Live(ctx, namespace, secret.Name); err != nil {
			return err
		} else if !found {
			f.warn("corvid's image is pulled with Secret %s, which namespace %s lacks: copy it there, since Ceph's pods use that image too",
				secret.Name, namespace)
		}
	}
	accounts, accountsErr := client.ServiceAccounts.ListLive(ctx, namespace, nil)
	deployments, err := client.Deployments.ListLive(ctx, namespace, nil)
	has, wants := map[string][]corev1.LocalObjectReference{}, map[string][]corev1.LocalObjectReference{}
	for _, account := range accounts {
		has[account.Name] = account.ImagePullSecrets
	}
	for _, d := range deployments {
		kind, managed := kinds.DaemonOfApp(d.Labels[kube.LabelApp])
		if !managed {
			continue
		}
		next := cmp.Or(accountOfType[kind.Type], daemon.DefaultAccount)
		for _, secret := range has[cmp.Or(d.Spec.Template.Spec.ServiceAccountName, "default")] {
			if !slices.Contains(slices.Concat(ours, has[next], wants[next]), secret) {
				wants[next] = append(wants[next], secret)
			}
		}
	}
	for _, account := range slices.Sorted(maps.Keys(wants)) {
		fix := command("kubectl", "-n", namespace, "patch", "serviceaccount", account, "-p",
			patchOf("imagePullSecrets", slices.Concat(has[account], wants[account])))
		if _, exists := has[account]; !exists {
			fix = command("kubectl", "-n", namespace, "create", "serviceaccount", account) + " && " + fix
		}
		f.obstacle("Daemons would move to ServiceAccount %s/%s, which lacks their pull secret %s. Run: %s",
			namespace, account, wants[account][0].Name, fix)
	}
	return errors.Join(accountsErr, err)
}

var accountOfType = map[kinds.DaemonType]string{kinds.Mgr: daemon.MgrAccount, kinds.OSD: daemon.OSDAccount, kinds.RGW: daemon.RGWAccount}

func patchOf[T map[string]string | []corev1.LocalObjectReference](field string, value T) string {
	patch, _ := json.Marshal(map[string]T{field: value}) // text always encodes
	return string(patch)
}

func crdName(kind *kinds.Info) string { return kind.Plural + "." + kind.GroupVersion.Group }

// CheckCRDs finds those that are still Rook's, under which the API server would drop much of corvid's status.
// An apply that meets a conflict leaves them so, and installs the operator all the same.
func (f *Findings) CheckCRDs(ctx context.Context, client *kube.Client) error {
	var others []string
	for _, kind := range kinds.Where(func(e *kinds.Entry) bool { return e.Status != nil || e.Info == kinds.Clusters.Info }) {
		crd, err := client.Dynamic.Resource(crdKind.resource).Get(ctx, crdName(kind.Info), metav1.GetOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("get CRD %s: %w", crdName(kind.Info), err)
		}
		if err != nil || !hasWarnings(crd) {
			others = append(others, kind.Kind)
		}
	}
	if len(others) > 0 {
		f.obstacle("The CRDs of %s are not corvid's: apply its install.yaml with --server-side --force-conflicts, "+
			"or install its chart with --take-ownership --force-conflicts", strings.Join(others, ", "))
	}
	return nil
}

// hasWarnings looks for a field of status that each of corvid's CRDs has, and none of Rook's.
func hasWarnings(crd *unstructured.Unstructured) bool {
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	return slices.ContainsFunc(versions, func(version any) bool {
		fields, _ := version.(map[string]any)
		_, found, _ := unstructured.NestedFieldNoCopy(fields, "schema", "openAPIV3Schema", "properties", "status", "properties", "warnings")
		return found
	})
}
