package chaos

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const backupInterval = 3 * time.Second

// backedUp are the families of objects that get restored, as "resource/name".
var backedUp = []*regexp.Regexp{
	regexp.MustCompile(`^configmaps/corvid-`),
	regexp.MustCompile(`^configmaps/rook-ceph-mon-endpoints$`),
	regexp.MustCompile(`^secrets/.*-keyring$`),
}

// backups are an admin's copies of objects, by "resource/name".
type backups struct {
	taken    time.Time
	versions map[string][]unstructured.Unstructured
	latest   map[string]unstructured.Unstructured
	// displaced has what each restore of this round overwrote.
	displaced map[string]unstructured.Unstructured
}

func (s *storm) api(key string) dynamic.ResourceInterface {
	resource, _, _ := strings.Cut(key, "/")
	return s.lab.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource(resource)).Namespace(s.cluster.Namespace)
}

func sameData(a unstructured.Unstructured) func(unstructured.Unstructured) bool {
	return func(b unstructured.Unstructured) bool { return reflect.DeepEqual(a.Object["data"], b.Object["data"]) }
}

// backUp keeps each version that it sees. It is called from every wait, so it sees flows half done.
func (s *storm) backUp() {
	b := &s.backups
	if time.Since(b.taken) < backupInterval {
		return
	}
	b.taken, b.latest = time.Now(), map[string]unstructured.Unstructured{}
	for _, resource := range []string{"configmaps", "secrets"} {
		list, err := s.api(resource).List(s.lab.Ctx, metav1.ListOptions{})
		s.lab.Must(err)
		for _, object := range list.Items {
			key := resource + "/" + object.GetName()
			if b.latest[key] = object; !slices.ContainsFunc(b.versions[key], sameData(object)) {
				b.versions[key] = append(b.versions[key], object)
			}
		}
	}
}

// outdated lists the copies of an object that differ from it. A record may have gone since; a keyring that has gone is left so.
func (b *backups) outdated(key string) []unstructured.Unstructured {
	now, exists := b.latest[key]
	if !exists && strings.HasPrefix(key, "secrets/") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.versions[key]), sameData(now))
}

func (s *storm) restoreOldObject() {
	s.backups.taken = time.Time{}
	s.backUp()
	var families [][]string
	for _, family := range backedUp {
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(s.backups.versions)), func(key string) bool {
			return !family.MatchString(key) || len(s.backups.outdated(key)) == 0
		})
		if len(keys) > 0 {
			families = append(families, keys)
		}
	}
	key := pick(s, pick(s, families))
	old := pick(s, s.backups.outdated(key))
	s.note("restore %s as it was at resourceVersion %s", key, old.GetResourceVersion())
	if _, again := s.backups.displaced[key]; !again {
		s.backups.displaced[key] = s.backups.latest[key]
	}
	s.put(key, old)
}

// put is kubectl replace, or create if the object has gone.
func (s *storm) put(key string, saved unstructured.Unstructured) {
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	s.lab.Must(retry.OnError(retry.DefaultRetry, raced, func() error {
		object := saved.DeepCopy()
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetManagedFields(nil)
		_, err := s.api(key).Update(s.lab.Ctx, object, metav1.UpdateOptions{})
		if apierrors.IsNotFound(err) {
			_, err = s.api(key).Create(s.lab.Ctx, object, metav1.CreateOptions{})
		}
		return err
	}))
}

// advice finds the step that a message names for an object, as in "delete that ConfigMap" or "restore a newer copy".
var advice = regexp.MustCompile(`(?i)\b(delete (it|that ConfigMap|that Secret)|restore (a|it|its|the))\b`)

// followAdvice does what status says, once, if corvid has stopped and names an object that was restored.
func (s *storm) followAdvice(status cephv1.ClusterStatus) {
	if status.State != cephv1.StateError {
		return
	}
	for key, newer := range s.backups.displaced {
		_, name, _ := strings.Cut(key, "/")
		verb, _, _ := strings.Cut(strings.ToLower(advice.FindString(status.Message)), " ")
		if verb == "" || !strings.Contains(status.Message, name) {
			continue
		}
		delete(s.backups.displaced, key)
		s.log(fmt.Sprintf("%s %s, since status says: %s", verb, key, status.Message))
		if verb == "delete" || newer.Object == nil {
			s.lab.Must(harness.IgnoreMissing(s.api(key).Delete(s.lab.Ctx, name, metav1.DeleteOptions{})))
		} else {
			s.put(key, newer)
		}
	}
}
