package doctor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// claimPatience is far longer than it takes to make a volume.
const claimPatience = 30 * time.Second

// pendingClaim stands for the claims that wait for one class.
type pendingClaim struct {
	names     []string
	className string
	// class is nil if there is none of that name. meant is then the one of this cluster that has nearly that name, if any.
	class    *storagev1.StorageClass
	meant    string
	noDriver bool
	// event is the latest warning about the first claim.
	event string
}

// serves reports whether a class's volumes or buckets come from the cluster in a namespace.
func serves(class *storagev1.StorageClass, namespace string) bool {
	p := class.Parameters
	if strings.HasSuffix(class.Provisioner, "ceph.rook.io/bucket") {
		return cmp.Or(p["objectStoreNamespace"], strings.TrimSuffix(class.Provisioner, ".ceph.rook.io/bucket")) == namespace
	}
	return strings.HasSuffix(class.Provisioner, ".csi.ceph.com") &&
		(p["clusterID"] == namespace || p["csi.storage.k8s.io/provisioner-secret-namespace"] == namespace)
}

// claimSurvey gathers the claims of all namespaces that wait for this cluster.
type claimSurvey struct {
	namespace string
	classes   map[string]*storagev1.StorageClass
	waiting   map[string]*pendingClaim
}

// add notes a claim if it is this cluster's, and returns its group if it is the first of that. A class that does not
// exist is taken for this cluster's if its name is nearly that of one, or holds the cluster's namespace.
func (c claimSurvey) add(claim metav1.Object, className string) (first *pendingClaim) {
	group := c.waiting[className]
	if group == nil {
		group = &pendingClaim{className: className, class: c.classes[className]}
		for _, name := range slices.Sorted(maps.Keys(c.classes)) {
			if group.class == nil && serves(c.classes[name], c.namespace) && levenshtein.ComputeDistance(name, className) <= 2 {
				group.meant = name
			}
		}
		if group.class != nil && !serves(group.class, c.namespace) ||
			group.class == nil && group.meant == "" && !strings.Contains(className, c.namespace) {
			return nil
		}
		c.waiting[className], first = group, group
	}
	group.names = append(group.names, claim.GetNamespace()+"/"+claim.GetName())
	return first
}

func (f *facts) readClaims(ctx context.Context, s *session.Session) error {
	classes, err := s.Kube.StorageClasses.ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	survey := claimSurvey{s.Namespace, map[string]*storagev1.StorageClass{}, map[string]*pendingClaim{}}
	for _, class := range classes {
		survey.classes[class.Name] = class
	}
	err = cmp.Or(f.readVolumeClaims(ctx, s, survey), f.readBucketClaims(ctx, s, survey))
	for _, name := range slices.Sorted(maps.Keys(survey.waiting)) {
		f.claims = append(f.claims, *survey.waiting[name])
	}
	return err
}

func (f *facts) readVolumeClaims(ctx context.Context, s *session.Session, survey claimSurvey) error {
	claims, err := s.Kube.Claims.ListLive(ctx, "", nil)
	for _, claim := range claims {
		className := *cmp.Or(claim.Spec.StorageClassName, new(""))
		class := survey.classes[className]
		awaitsPod := class != nil &&
			*cmp.Or(class.VolumeBindingMode, new(storagev1.VolumeBindingImmediate)) != storagev1.VolumeBindingImmediate &&
			claim.Annotations["volume.kubernetes.io/selected-node"] == ""
		if claim.Status.Phase != corev1.ClaimPending || claim.Spec.VolumeName != "" || className == "" || awaitsPod ||
			class != nil && f.now.Sub(claim.CreationTimestamp.Time) < claimPatience {
			continue
		}
		if group := survey.add(claim, className); group != nil && class != nil {
			_, err := s.Kube.Core.StorageV1().CSIDrivers().Get(ctx, class.Provisioner, metav1.GetOptions{})
			group.noDriver, group.event = apierrors.IsNotFound(err), lastWarning(ctx, s, claim)
		}
	}
	return err
}

// lastWarning is only an addition, so a failure to read it is no error.
func lastWarning(ctx context.Context, s *session.Session, claim *corev1.PersistentVolumeClaim) string {
	events, err := s.Kube.Core.CoreV1().Events(claim.Namespace).List(ctx, metav1.ListOptions{
		FieldSelector: "type=Warning,involvedObject.uid=" + string(claim.UID),
	})
	if err != nil || len(events.Items) == 0 {
		return ""
	}
	return slices.MaxFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }).Message
}

// readBucketClaims adds this cluster's to the resources, since they have a status that explains them.
func (f *facts) readBucketClaims(ctx context.Context, s *session.Session, survey claimSurvey) error {
	claims, err := kinds.BucketClaims.In(s.Kube).ListLive(ctx, "", nil)
	if apierrors.IsNotFound(err) {
		return nil
	}
	for _, claim := range claims {
		if class := survey.classes[claim.Spec.StorageClassName]; class == nil && claim.Status.Phase != v1alpha1.PhaseBound {
			survey.add(claim, claim.Spec.StorageClassName)
		} else if class != nil && serves(class, s.Namespace) {
			f.resources = append(f.resources, resource{kinds.Named(kinds.BucketClaims.Kind), claim})
		}
	}
	return err
}

func claimsPending(f *facts) (found []Finding) {
	for _, group := range f.claims {
		why, next := f.whyPending(group)
		finding := Finding{
			Severity: Warning, Reason: "ClaimPending", Next: next,
			Effect: "Pods that use it cannot start. Volumes that exist are not affected.",
			Cause:  fmt.Sprintf("Claim %s is Pending: %s.", group.names[0], why),
		}
		if len(group.names) > 1 {
			finding.Details = []string{"So are " + pass.Some(group.names[1:]) + "."}
		}
		if group.event != "" {
			finding.Details = append(finding.Details, "Its last Event: "+group.event)
		}
		found = append(found, finding)
	}
	return found
}

func (f *facts) whyPending(group pendingClaim) (why string, next []Step) {
	if group.class == nil {
		if group.meant != "" {
			next = []Step{{Do: "If " + group.meant + " was meant, make the claim anew with that storageClassName."}}
		}
		return "there is no StorageClass " + group.className, append(next, Step{Do: "If the name is right, create that StorageClass."})
	}
	const remake = " A StorageClass cannot be edited, so to correct it, delete it and apply it again."
	parameters := group.class.Parameters
	if name := parameters["fsName"]; name != "" && f.view != nil {
		if _, exists := f.filesystems.Filesystem(name); !exists {
			return fmt.Sprintf("StorageClass %s names the filesystem %s, which Ceph does not have", group.className, name),
				[]Step{{Do: "Create a CephFilesystem of that name." + remake}}
		}
	}
	for _, name := range []string{parameters["pool"], parameters["dataPool"]} {
		if _, exists := f.osdMap().Pool(name); name != "" && f.view != nil && !exists {
			return fmt.Sprintf("StorageClass %s names the pool %s, which Ceph does not have", group.className, name),
				[]Step{{Do: "Create a resource that has that pool." + remake}}
		} else if f.blamed[name] {
			return "its pool " + name + " takes no writes",
				[]Step{{Do: "Mend the pool, as its own finding says. The claim is then tried again."}}
		}
	}
	if group.noDriver {
		return fmt.Sprintf("the CSI driver %s of StorageClass %s is not installed", group.class.Provisioner, group.className),
			[]Step{{"Compare the class's provisioner with the drivers that there are." + remake, "kubectl get csidrivers"}}
	}
	namespace, name, _ := strings.Cut(group.names[0], "/")
	return "the driver " + group.class.Provisioner + " has not made its volume", []Step{
		{"Read its Events. If none is the driver's, check that the driver's controller pods run:",
			commandLine("kubectl", "-n", namespace, "describe", "pvc", name)},
	}
}
