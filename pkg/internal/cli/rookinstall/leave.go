package rookinstall

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Leaving is the plan by which Rook's operator can go, and nothing else with it.
type Leaving struct {
	Findings
	// Steps are for the admin, after the takeover.
	Steps []string

	client    *kube.Client
	operators []*appsv1.Deployment
	// accounts are those of the operators, which may outlast their Deployments.
	accounts  []objectName
	owners    []owner
	kept      []object
	manifests map[*release]string
}

// PlanLeaving changes nothing. corvid is its operator's Deployment.
func PlanLeaving(ctx context.Context, client *kube.Client, operators []*takeover.Operator, corvid *appsv1.Deployment) (*Leaving, error) {
	l := &Leaving{client: client, manifests: map[*release]string{}}
	clusters, err := client.Clusters.ListLive(ctx, "", nil)
	if err != nil {
		return nil, err
	}
	namespaces := sets.New[string]()
	for _, operator := range operators {
		l.operators = append(l.operators, operator.Deployments...)
		namespaces.Insert(operator.Namespace)
		for _, cluster := range clusters {
			if operator.Watches(cluster.Namespace) {
				namespaces.Insert(cluster.Namespace)
			}
		}
	}
	if len(operators) == 0 {
		if l.accounts, err = findLeftAccounts(ctx, client); err != nil {
			return nil, err
		}
		for _, account := range l.accounts {
			namespaces.Insert(account.namespace)
		}
		for _, cluster := range clusters {
			namespaces.Insert(cluster.Namespace)
		}
	}
	if err := l.findOwners(ctx, corvid); err != nil {
		return nil, err
	}
	if len(l.owners) > 0 {
		needs, err := findNeeds(ctx, client, sets.List(namespaces), corvid.Namespace)
		if err != nil {
			return nil, err
		}
		if err := l.planOwners(ctx, needs); err != nil {
			return nil, err
		}
		l.kept = slices.DeleteFunc(needs, func(o object) bool { return !l.endangers(o) })
	}
	for _, d := range l.operators {
		if len(ownersOf(d)) == 0 {
			l.Steps = append(l.Steps, howToDelete(d))
		}
	}
	return l, nil
}

func howToDelete(d *appsv1.Deployment) string {
	return "Run: " + command("kubectl", "-n", d.Namespace, "delete", "deployment", d.Name)
}

// findLeftAccounts finds the installations whose Deployment was deleted by hand. Their releases still hold all the rest.
func findLeftAccounts(ctx context.Context, client *kube.Client) (left []objectName, err error) {
	const operatorAccount = "rook-ceph-system"
	c := &collector{client: client}
	c.add(ctx, accountKind, "", func(o object) bool { return o.GetName() == operatorAccount })
	for _, account := range c.objects {
		deployments, err := client.Deployments.ListLive(ctx, account.GetNamespace(), nil)
		if err != nil {
			return nil, err
		}
		// One that is in use is of a Rook that watches other namespaces.
		inUse := func(d *appsv1.Deployment) bool {
			return d.Spec.Template.Labels[kube.LabelApp] == takeover.RookOperatorApp
		}
		if !slices.ContainsFunc(deployments, inUse) {
			left = append(left, account.key())
		}
	}
	return left, c.err
}

// findOwners also asks who applies the operator's account and the CRDs, which Rook ships in files of their own.
func (l *Leaving) findOwners(ctx context.Context, corvid *appsv1.Deployment) error {
	add := func(o metav1.Object, except []owner) {
		for _, found := range ownersOf(o) {
			if !slices.Contains(l.owners, found) && !slices.Contains(except, found) {
				l.owners = append(l.owners, found)
			}
		}
	}
	for _, d := range l.operators {
		add(d, nil)
		l.accounts = append(l.accounts, objectName{accountKind.name, d.Namespace, d.Spec.Template.Spec.ServiceAccountName})
	}
	for _, account := range l.accounts {
		c := &collector{client: l.client}
		c.add(ctx, accountKind, account.namespace, func(o object) bool { return o.key() == account })
		c.add(ctx, crdKind, "", func(o object) bool { return o.GetName() == crdName(kinds.Clusters.Info) })
		if c.err != nil {
			return c.err
		}
		for _, o := range c.objects {
			add(o, ownersOf(corvid))
		}
	}
	return nil
}

// endangers reports whether an object could go with Rook's operator. Whatever holds that often holds its namespace too.
func (l *Leaving) endangers(o object) bool {
	return o.kind == crdKind || o.kind == namespaceKind ||
		slices.ContainsFunc(ownersOf(o), func(its owner) bool { return slices.Contains(l.owners, its) })
}

func (l *Leaving) planOwners(ctx context.Context, needs []object) error {
	for _, o := range l.owners {
		if o.tool == helm {
			if err := l.planRelease(ctx, o, sets.New(sliceutil.Map(needs, object.key)...)); err != nil {
				return err
			}
			continue
		}
		switch active, found, err := o.reconciles(ctx, l.client); {
		case err != nil:
			return err
		case active:
			l.obstacle("%s would put Rook's operator or its CRDs back. Suspend it, in Git if it is set there, or with: %s",
				o, o.howToSuspend())
		case !found:
			l.warn("%s has applied Rook, and cannot be read in this Kubernetes. If it still exists, suspend it first: %s",
				o, o.howToSuspend())
		}
		l.Steps = append(l.Steps, o.howToLeave())
	}
	return nil
}

func (l *Leaving) planRelease(ctx context.Context, o owner, needs sets.Set[objectName]) error {
	operators := slices.DeleteFunc(slices.Clone(l.operators), func(d *appsv1.Deployment) bool { return !slices.Contains(ownersOf(d), o) })
	r, err := findRelease(ctx, l.client, o)
	if err != nil {
		return err
	}
	if r == nil {
		if len(operators) > 0 {
			l.warn("%s is not stored in a Secret, so it cannot be made safe: never run helm uninstall on it", o)
			l.Steps = append(l.Steps, sliceutil.Map(operators, howToDelete)...)
		}
		return nil
	}
	manifest, hasCluster, err := r.keeping(needs)
	l.manifests[r], l.Steps = manifest, append(l.Steps, r.howToLeave(o, hasCluster))
	return err
}

// howToLeave has only Rook's own chart uninstalled. One that wraps it may hold applications and their claims too.
func (r *release) howToLeave(o owner, hasCluster bool) string {
	const upgrade = "Take Rook's operator out of its chart, and upgrade it"
	switch chart := r.chartName(); {
	case hasCluster:
		return fmt.Sprintf("%s holds the cluster too. %s", o, upgrade)
	case chart != "" && chart != "rook-ceph":
		return fmt.Sprintf("%s is of the chart %q, which may hold more than Rook. %s", o, chart, upgrade)
	}
	return "Run: " + command("helm", "uninstall", o.name, "-n", r.secret.Namespace)
}

// Protection describes what Protect does, or is empty.
func (l *Leaving) Protection() string {
	if len(l.owners) == 0 {
		return ""
	}
	owners := strings.Join(sliceutil.Map(l.owners, owner.String), " and ")
	return fmt.Sprintf("mark %d objects, so that they outlive %s", len(l.kept), owners)
}

// Kept names the objects that Protect marks, in a line for each kind.
func (l *Leaving) Kept() (lines []string) {
	names := map[string][]string{}
	for _, o := range l.kept {
		names[o.kind.name] = append(names[o.kind.name], o.GetName())
	}
	if crds := names[crdKind.name]; len(crds) > 0 {
		names[crdKind.name] = []string{fmt.Sprintf("all %d of Rook's and ceph-csi's", len(crds))}
	}
	for kind, list := range names {
		lines = append(lines, kind+": "+strings.Join(sliceutil.Union(list), ", "))
	}
	slices.Sort(lines)
	return lines
}

// Protect has Helm, Flux and Argo CD spare what the clusters need. A second run changes nothing.
func (l *Leaving) Protect(ctx context.Context) error {
	for _, o := range l.kept {
		marks := keepMarks(o.GetAnnotations())
		if kube.Hash(kube.Merged(o.GetAnnotations(), marks)) == kube.Hash(o.GetAnnotations()) {
			continue
		}
		if err := patchMetadata(ctx, l.client, o, "annotations", marks); err != nil {
			return err
		}
	}
	for r, manifest := range l.manifests {
		if err := r.save(ctx, l.client, manifest); err != nil {
			return err
		}
	}
	return nil
}

func keepMarks(annotations map[string]string) map[string]string {
	const argoOptions = "argocd.argoproj.io/sync-options"
	options := slices.DeleteFunc(strings.Split(annotations[argoOptions], ","), func(option string) bool {
		name, _, _ := strings.Cut(strings.TrimSpace(option), "=")
		return name == "" || name == "Prune" || name == "Delete"
	})
	return map[string]string{
		helmPolicy: helmKeep, "kustomize.toolkit.fluxcd.io/prune": "disabled",
		argoOptions: strings.Join(append(options, "Prune=false", "Delete=false"), ","),
	}
}

func patchMetadata[T any](ctx context.Context, client *kube.Client, o object, field string, value T) error {
	patch, err := json.Marshal(map[string]map[string]T{"metadata": {field: value}})
	if err != nil {
		return err
	}
	_, err = client.Metadata.Resource(o.kind.resource).Namespace(o.GetNamespace()).
		Patch(ctx, o.GetName(), types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "corvid"})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("patch %s: %w", o, err)
	}
	return nil
}

// Disown keeps Kubernetes from deleting anything with the operator's Deployment. Call it once Rook has stopped.
func (l *Leaving) Disown(ctx context.Context) error {
	for _, d := range l.operators {
		dependents, err := findDependents(ctx, l.client, d)
		if err != nil {
			return err
		}
		for _, o := range dependents {
			others := slices.DeleteFunc(o.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == d.UID })
			if err := patchMetadata(ctx, l.client, o, "ownerReferences", others); err != nil {
				return err
			}
		}
	}
	return nil
}
