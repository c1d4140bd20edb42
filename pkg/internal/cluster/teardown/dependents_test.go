package teardown

import (
	"slices"
	"testing"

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
		object := kind.New()
		object.SetNamespace("ns")
		object.SetName("a")
		if _, err := kind.In(client).Create(t.Context(), object); err != nil {
			t.Fatal(err)
		}
		got, err := dependentsOf(t.Context(), &pass.Cluster{Namespace: "ns", Kube: client})
		if want := []string{kind.Kind + " a"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("the dependents are %q (%v), want %q", got, err, want)
		}
	}
}
