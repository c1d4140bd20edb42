package guard_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ceph/go-ceph/rgw/admin"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// objectRig is a store with no operator.
type objectRig struct {
	*sim.World
	fake  *rgwtest.Store
	store guard.Store
}

func (r objectRig) RoundTrip(request *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	r.fake.ServeHTTP(recorder, request)
	return recorder.Result(), nil
}

func runOnStore(t *testing.T, test func(objectRig)) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.Stop()
		r := objectRig{World: w, fake: &rgwtest.Store{}, store: guard.Store{Kube: w.Kube, Scope: []string{""}}}
		r.store.Name.Namespace, r.store.Name.Name = sim.Namespace, "s"
		r.fake.With(func(s *rgwtest.State) {
			ops := s.AddUser("ops")
			ops.Caps = []admin.UserCapSpec{{Type: "users", Perm: "*"}, {Type: "buckets", Perm: "*"}, {Type: "metadata", Perm: "*"}}
			r.store.Gateway = sim.Must(rgw.New("http://gateway.invalid", rgw.Key{Access: ops.Keys[0].AccessKey, Secret: "unchecked"}, r))
		})
		test(r)
	})
}

func (r objectRig) refuses(err error, says string) {
	r.T.Helper()
	if refusal, is := guard.Refused(err); !is || !strings.Contains(refusal.Objection, says) {
		r.T.Errorf("want a refusal with %q, got %v", says, err)
	}
}

func (r objectRig) does(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

func (r objectRig) bind(claim, user, access string) *v1alpha1.ObjectBucket {
	return sim.Must(kinds.Buckets.In(r.Kube).Create(r.Ctx,
		&v1alpha1.ObjectBucket{ObjectMeta: metav1.ObjectMeta{Name: claim}, Spec: v1alpha1.ObjectBucketSpec{
			ReclaimPolicy: corev1.PersistentVolumeReclaimDelete, Endpoint: v1alpha1.Endpoint{BucketName: "data"},
			ClaimRef: &corev1.ObjectReference{Namespace: sim.Namespace, Name: claim},
			AdditionalState: map[string]string{
				holder.StateUser: user, holder.StateAccess: access, holder.StateStore: "s", holder.StateStoreNamespace: sim.Namespace,
			},
		}}))
}

func withFinalizer(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: sim.Namespace, Name: name, Finalizers: []string{"example.com/hold"}}
}

func TestBucketGoesOnlyWithItsOnlyClaim(t *testing.T) {
	runOnStore(t, func(r objectRig) {
		claim := sim.Must(kinds.BucketClaims.In(r.Kube).Create(r.Ctx, &v1alpha1.ObjectBucketClaim{ObjectMeta: withFinalizer("c")}))
		user := holder.UserPrefix(claim) + string(claim.UID)
		r.fake.With(func(s *rgwtest.State) { s.AddUser(user); s.AddBucket("data", user) })
		r.bind("c", user, holder.AccessMade)
		r.refuses(guard.DestroyBucket(r.Ctx, r.store, claim), "is not being deleted")
		r.refuses(guard.RevokeClaimUser(r.Ctx, r.store, claim), "is not being deleted")

		r.does(kinds.BucketClaims.In(r.Kube).Delete(r.Ctx, claim))
		borrower := r.bind("borrower", "another", holder.AccessGranted)
		r.refuses(guard.DestroyBucket(r.Ctx, r.store, claim), "ObjectBucket borrower")
		r.does(kinds.Buckets.In(r.Kube).Delete(r.Ctx, borrower))
		config := sim.Must(r.Kube.ConfigMaps.Create(r.Ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "c"}, Data: map[string]string{holder.BucketNameKey: "later"},
		}))
		r.refuses(guard.DestroyBucket(r.Ctx, r.store, claim), "names the bucket later")
		if sim.Must(r.store.Gateway.Bucket(r.Ctx, "data")).Owner != user {
			r.T.Fatal("the bucket went")
		}
		r.does(r.Kube.ConfigMaps.Delete(r.Ctx, config))
		r.does(guard.DestroyBucket(r.Ctx, r.store, claim))
		if left := sim.Must(r.store.Gateway.Buckets(r.Ctx)); len(left) > 0 {
			r.T.Errorf("left %v", left)
		}
	})
}

func TestAClaimThatGoesWithItsCRDCostsNoBucketAndNoKey(t *testing.T) {
	runOnStore(t, func(r objectRig) {
		claims := kinds.BucketClaims.In(r.Kube)
		claim := sim.Must(claims.Create(r.Ctx, &v1alpha1.ObjectBucketClaim{ObjectMeta: withFinalizer("c")}))
		user := holder.UserPrefix(claim) + string(claim.UID)
		r.fake.With(func(s *rgwtest.State) { s.AddUser(user); s.AddBucket("data", user) })
		r.bind("c", user, holder.AccessMade)

		version := schema.GroupVersion{Group: "apiextensions.k8s.io", Version: "v1"}
		definitions, crd := r.Kube.Dynamic.Resource(version.WithResource("customresourcedefinitions")), &unstructured.Unstructured{}
		crd.SetGroupVersionKind(version.WithKind("CustomResourceDefinition"))
		crd.SetName("objectbucketclaims.objectbucket.io")
		crd.SetFinalizers([]string{"customresourcecleanup.apiextensions.k8s.io"})
		sim.Must(definitions.Create(r.Ctx, crd, metav1.CreateOptions{}))
		r.does(definitions.Delete(r.Ctx, crd.GetName(), metav1.DeleteOptions{}))
		r.does(claims.Delete(r.Ctx, claim))

		r.refuses(guard.DestroyBucket(r.Ctx, r.store, claim), crd.GetName())
		r.refuses(guard.RevokeClaimUser(r.Ctx, r.store, claim), crd.GetName())
		if sim.Must(r.store.Gateway.Bucket(r.Ctx, "data")).Owner != user {
			r.T.Error("the bucket went")
		}
	})
}

func TestStoreUserChangesOnlyForItsResource(t *testing.T) {
	runOnStore(t, func(r objectRig) {
		r.fake.With(func(s *rgwtest.State) { s.AddUser("alice"); s.AddBucket("data", "alice") })
		user, _, err := r.store.Gateway.User(r.Ctx, "alice")
		r.does(err)
		obj := sim.Must(kinds.ObjectUsers.In(r.Kube).Create(r.Ctx, &cephv1.CephObjectStoreUser{ObjectMeta: withFinalizer("alice")}))
		keys := []rgw.Key{{Access: "new", Secret: "new"}}
		r.refuses(guard.SetStoreUserKeys(r.Ctx, r.store, obj, user, keys), "not this resource's")

		obj = sim.Must(kinds.ObjectUsers.In(r.Kube).PatchStatus(r.Ctx, obj, func(u *cephv1.CephObjectStoreUser) {
			u.Status.Info = map[string]string{holder.InfoStore: r.store.Name.String()}
		}))
		sim.Must(kinds.ObjectUsers.In(r.Kube).Patch(r.Ctx, obj, func(u *cephv1.CephObjectStoreUser) { u.Spec.DisplayName = "edited" }))
		r.refuses(guard.SetStoreUserKeys(r.Ctx, r.store, obj, user, keys), "the spec has changed")
		r.refuses(guard.RemoveStoreUser(r.Ctx, r.store, obj), "is not being deleted")
		r.does(kinds.ObjectUsers.In(r.Kube).Delete(r.Ctx, obj))
		r.refuses(guard.RemoveStoreUser(r.Ctx, r.store, obj), "owns the buckets data")
	})
}

func TestZoneGoesOnlyWhenNothingUsesIt(t *testing.T) {
	runOnStore(t, func(r objectRig) {
		store := sim.Must(kinds.ObjectStores.In(r.Kube).Create(r.Ctx, &cephv1.CephObjectStore{ObjectMeta: withFinalizer("s")}))
		start := func() error {
			job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "remove"}}
			return guard.StartZoneRemoval(r.Ctx, &pass.Cluster{Namespace: sim.Namespace, Kube: r.Kube}, r.store.Scope, store, job)
		}
		r.refuses(start(), "is not being deleted")
		r.does(kinds.ObjectStores.In(r.Kube).Delete(r.Ctx, store))
		binding := r.bind("c", "user", holder.AccessMade)
		r.refuses(start(), "ObjectBucket c")
		r.does(kinds.Buckets.In(r.Kube).Delete(r.Ctx, binding))
		sim.Must(r.Kube.Deployments.Create(r.Ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "gateway", Labels: map[string]string{holder.LabelStore: "s"}},
			Spec:       appsv1.DeploymentSpec{Replicas: new(int32(0)), Selector: &metav1.LabelSelector{}},
		}))
		r.refuses(start(), "Deployment gateway")
		if jobs := sim.Must(r.Kube.Jobs.ListLive(r.Ctx, sim.Namespace, nil)); len(jobs) > 0 {
			r.T.Error("the Job was started")
		}
	})
}
