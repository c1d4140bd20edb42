package inspect

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	k8sjson "sigs.k8s.io/json"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

const (
	// reportCephTimeout bounds all of the questions to Ceph, with the start of their pod.
	reportCephTimeout = 90 * time.Second
	// reportLogTimeout bounds one log, whose node may be dead.
	reportLogTimeout = 20 * time.Second
)

var (
	// Each is resource.version.group.
	operatorResources = []string{
		"deployments.v1.apps", "daemonsets.v1.apps", "pods.v1.", "configmaps.v1.", "events.v1.", "leases.v1.coordination.k8s.io",
	}
	clusterResources = []string{
		"deployments.v1.apps", "jobs.v1.batch", "cronjobs.v1.batch", "poddisruptionbudgets.v1.policy", "endpointslices.v1.discovery.k8s.io",
		"pods.v1.", "services.v1.", "configmaps.v1.", "secrets.v1.", "persistentvolumeclaims.v1.", "events.v1.",
	}
	// The mons answer all of these, so they need no mgr.
	reportCephCommands = []string{
		"status", "health detail", "quorum_status", "osd dump", "osd tree", "df", "versions", "fs dump", "config dump",
	}
)

type logLimits struct {
	lines int64
	pods  int
}

// learnSecrets reads the namespace's Secrets, and those that corvid made elsewhere for users and bucket claims.
func (r *bugReport) learnSecrets(ctx context.Context) error {
	// On a user's Secret, rook_cluster is the user's own namespace.
	for _, where := range [][2]string{
		{r.Namespace, ""}, {"", kube.LabelCluster + "=" + r.Namespace}, {"", objectstore.LabelStore}, {"", "bucket-provisioner"},
	} {
		secrets, err := r.Kube.Core.CoreV1().Secrets(where[0]).List(ctx, metav1.ListOptions{LabelSelector: where[1]})
		if where[0] == "" && apierrors.IsForbidden(err) {
			continue
		}
		if err != nil {
			return err
		}
		for i := range secrets.Items {
			r.redactor.learnSecret(&secrets.Items[i])
		}
	}
	return nil
}

// keep holds a value for the archive, and learns its secrets.
func (r *bugReport) keep(name string, value any) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var decoded any
	if err := k8sjson.UnmarshalCaseSensitivePreserveInts(raw, &decoded); err != nil {
		return err
	}
	r.redactor.learnValue(decoded)
	r.values[name] = decoded
	return nil
}

// collectObjects returns the operator's namespace, or "" if it has none.
func (r *bugReport) collectObjects(ctx context.Context) string {
	r.collectResources(ctx, "", "nodes.v1.", "storageclasses.v1.storage.k8s.io")
	for _, kind := range append(kinds.Storage(), kinds.Named(kinds.Clusters.Kind)) {
		r.collectResources(ctx, r.Namespace, kind.Plural+"."+kind.GroupVersion.Version+"."+kind.GroupVersion.Group)
	}
	r.collectResources(ctx, r.Namespace, clusterResources...)
	operator, err := r.FindOperator(ctx)
	if err != nil {
		r.miss("the operator", err)
		return ""
	}
	r.collectResources(ctx, operator.Namespace, operatorResources...)
	return operator.Namespace
}

func (r *bugReport) collectResources(ctx context.Context, namespace string, resources ...string) {
	for _, resource := range resources {
		gvr, _ := schema.ParseResourceArg(resource)
		name := path.Join("objects", namespace, gvr.Resource+".yaml")
		list, err := r.Kube.Dynamic.Resource(*gvr).Namespace(namespace).List(ctx, metav1.ListOptions{})
		if err == nil && len(list.Items) > 0 {
			for i := range list.Items {
				trimForReport(&list.Items[i])
			}
			err = r.keep(name, list)
		}
		if err != nil {
			r.miss(name, err)
		}
	}
}

func trimForReport(object *unstructured.Unstructured) {
	object.SetManagedFields(nil)
	// This annotation is a copy of the object, a Secret's data included.
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	unstructured.RemoveNestedField(object.Object, "status", "images")
	delete(object.Object, "binaryData")
	if object.GetKind() == "Secret" {
		object.SetAnnotations(nil)
		data, _ := object.Object["data"].(map[string]any)
		for key := range data {
			data[key] = removed
		}
	}
}

func (r *bugReport) collectCeph(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, reportCephTimeout)
	defer cancel()
	pod, err := r.StartTools(ctx)
	if err != nil {
		r.miss("Ceph's status", err)
		return
	}
	defer r.RemovePod(ctx, pod)
	for i, command := range reportCephCommands {
		var out, errOut bytes.Buffer
		argv := slices.Concat([]string{"ceph", "--connect-timeout=10", "--format=json"}, strings.Fields(command))
		err := r.Exec(ctx, pod, session.PodCommand{Argv: argv, Out: &out, ErrOut: &errOut})
		if err == nil {
			err = r.keep("ceph/"+strings.ReplaceAll(command, " ", "-")+".yaml", json.RawMessage(out.Bytes()))
		}
		if err != nil {
			r.miss("ceph "+command, fmt.Errorf("%w %s", err, errOut.String()))
		}
		if err != nil && i == 0 {
			return // the others would each wait as long
		}
	}
}

func (r *bugReport) collectLogs(ctx context.Context, operatorNamespace string, limits logLimits) error {
	for _, namespace := range slices.Compact([]string{r.Namespace, cmp.Or(operatorNamespace, r.Namespace)}) {
		pods, err := r.Kube.Pods.ListLive(ctx, namespace, nil)
		if err != nil {
			r.miss("the logs of namespace "+namespace, err)
		}
		for _, pod := range podsWorthLogs(pods, limits.pods) {
			if err := r.collectPodLogs(ctx, pod, limits.lines); err != nil {
				return err
			}
		}
	}
	return nil
}

// podsWorthLogs picks pods of corvid and Rook. Another's pod may log secrets that we cannot know.
func podsWorthLogs(pods []*corev1.Pod, most int) []*corev1.Pod {
	var chosen []*corev1.Pod
	taken := map[string]int{}
	for _, ready := range []bool{false, true} {
		for _, pod := range pods {
			app := cmp.Or(pod.Labels[kube.LabelApp], pod.Labels["app.kubernetes.io/name"])
			ours := strings.HasPrefix(app, "rook-") || strings.HasPrefix(app, "corvid-")
			if ours && app != session.ToolsApp && kube.PodServes(pod) == ready && taken[app] < most {
				chosen = append(chosen, pod)
				taken[app]++
			}
		}
	}
	return chosen
}

func (r *bugReport) collectPodLogs(ctx context.Context, pod *corev1.Pod, lines int64) error {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		for _, previous := range []bool{false, true} {
			if previous && container.LastTerminationState.Terminated == nil || !previous && container.State.Waiting != nil {
				continue
			}
			name := path.Join("logs", pod.Namespace, pod.Name, container.Name+".log")
			if previous {
				name = strings.TrimSuffix(name, ".log") + ".previous.log"
			}
			limited, cancel := context.WithTimeout(ctx, reportLogTimeout)
			text, err := r.Kube.Core.CoreV1().Pods(pod.Namespace).
				GetLogs(pod.Name, &corev1.PodLogOptions{Container: container.Name, Previous: previous, TailLines: &lines}).DoRaw(limited)
			cancel()
			if err != nil {
				r.miss(name, err)
				return ctx.Err() // the pod's other logs are on the same node
			}
			if err := r.add(name, r.redactor.clean(string(text))); err != nil {
				return err
			}
		}
	}
	return nil
}
