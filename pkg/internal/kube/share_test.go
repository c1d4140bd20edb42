package kube

import (
	"reflect"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	quantity "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/randfill"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
)

func TestCompactingChangesNoObject(t *testing.T) {
	// So few values that objects agree in many parts and differ in many.
	filler := randfill.NewWithSeed(1).NilChance(0.3).NumElements(0, 2).Funcs(
		func(s *string, c randfill.Continue) { *s = []string{"", "a"}[c.Intn(2)] },
		func(n *int32, c randfill.Continue) { *n = c.Int31n(2) },
		func(q *quantity.Quantity, c randfill.Continue) {
			*q = *quantity.NewQuantity(c.Int63n(2), quantity.DecimalSI)
		},
	)
	var cache siblings[*appsv1.Deployment]
	var originals, compacted []*appsv1.Deployment
	for range 200 {
		d := &appsv1.Deployment{}
		filler.Fill(d)
		originals, compacted = append(originals, d.DeepCopy()), append(compacted, d.DeepCopy())
		cache.compact(compacted[len(compacted)-1])
	}
	for i := range originals {
		if !reflect.DeepEqual(originals[i], compacted[i]) {
			t.Fatalf("object %d was\n%v\nand is\n%v", i, originals[i], compacted[i])
		}
	}
}

func TestSiblingsShareWhatIsEqual(t *testing.T) {
	var cache siblings[*corev1.Pod]
	pod := func(name string) *corev1.Pod {
		p := &corev1.Pod{Spec: corev1.PodSpec{
			InitContainers: []corev1.Container{{Name: "agent"}}, Containers: []corev1.Container{{Name: name}},
		}}
		cache.compact(p)
		return p
	}
	a, b := pod("a"), pod("b")
	if &a.Spec.InitContainers[0] != &b.Spec.InitContainers[0] || b.Spec.Containers[0].Name != "b" {
		t.Errorf("the init containers are held twice, or the others once: %v", b.Spec)
	}
}

func TestAWriteToOneObjectReachesNoOther(t *testing.T) {
	osd := func(name string) *appsv1.Deployment {
		d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
			Namespace: "ns", Name: name, ResourceVersion: "1", Labels: map[string]string{LabelApp: "osd", LabelCluster: "ns"},
		}}
		d.Spec.Replicas, d.Spec.Template.Spec.Containers = new(int32(1)), []corev1.Container{{Name: "osd", Args: []string{"start"}}}
		return d
	}
	scribble := func(d *appsv1.Deployment) {
		d.Labels["scribbled"], *d.Spec.Replicas, d.Spec.Template.Spec.Containers[0].Args[0] = "true", 7, "scribbled"
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	sets := Clientsets{Core: fake.NewSimpleClientset(osd("a"), osd("b")), Rook: rookfake.NewSimpleClientset()}
	ctx, deployments := t.Context(), NewClient(sets).Deployments
	<-deployments.Watch(ctx, "ns").Done()
	cached, err := deployments.List(ctx, "ns", nil)
	check(err)
	if cached[0].Spec.Replicas != cached[1].Spec.Replicas {
		t.Fatal("the objects share nothing, so the test would show nothing")
	}
	other := cached[1].DeepCopy()

	got, _, err := deployments.Get(ctx, "ns", "a")
	check(err)
	scribble(got)
	want := osd("a")
	want.Spec.Replicas, want.Spec.Template.Spec.Containers[0].Args = new(int32(2)), []string{"applied"}
	applied, err := deployments.Apply(ctx, want)
	check(err)
	scribble(applied)
	patched, err := deployments.PatchAnyVersion(ctx, cached[0], scribble)
	check(err)
	scribble(patched)

	if !reflect.DeepEqual(cached[1], other) {
		t.Errorf("writes to a have changed b into\n%v", cached[1])
	}
}
