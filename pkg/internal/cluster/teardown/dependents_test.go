package teardown

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corefake "k8s.io/client-go/kubernetes/fake"
	metadatafake "k8s.io/client-go/metadata/fake"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestEachKindHoldsUpTheDeletion(t *testing.T) {
	// A claim, with its bucket, holds up its store instead. The COSI driver serves all clusters.
	exempt := []string{"CephCluster", "ObjectBucketClaim", "ObjectBucket", "CephCOSIDriver"}
	for _, kind := range kinds.Where(func(e *kinds.Entry) bool { return !slices.Contains(exempt, e.Kind) }) {
		metadata := metadatafake.NewSimpleMetadataClient(runtime.NewScheme())
		client := kube.NewClient(kube.Clientsets{
			Core: corefake.NewSimpleClientset(), Rook: rookfake.NewSimpleClientset(), Metadata: metadata,
		})
		var err error
		if kind.ActedOn() {
			object := kind.New()
			object.SetNamespace("ns")
			object.SetName("a")
			_, err = kind.In(client).Create(t.Context(), object)
		} else {
			object := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "a"}}
			err = metadata.Tracker().Create(kind.GroupVersionResource(), object, "ns")
		}
		if err != nil {
			t.Fatal(err)
		}
		got, err := dependentsOf(t.Context(), &pass.Cluster{Namespace: "ns", Kube: client})
		if want := []string{kind.Kind + " a"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("the dependents are %q (%v), want %q", got, err, want)
		}
	}
}
