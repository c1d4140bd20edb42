package validation

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestEndpointsOfOtherSites(t *testing.T) {
	for endpoint, fit := range map[string]bool{
		"http://192.0.2.1": true, "https://s3.example.com:443/": true, "http://[2001:db8::1]:80": true,
		"s3.example.com": false, "<endpoint>": false, "httpss://a": false, "http://": false,
		"http://a,http://b": false, "http://a b": false,
		"http://a:99999": false, "http://me:hunter2@a": false, "http://a/bucket": false, "http://a?x": false, "http://a\n": false,
	} {
		realm := Realm(&cephv1.CephObjectRealm{Spec: cephv1.ObjectRealmSpec{Pull: cephv1.PullSpec{Endpoint: endpoint}}})
		zone := Zone(&cephv1.CephObjectZone{Spec: cephv1.ObjectZoneSpec{ZoneGroup: "g", CustomEndpoints: []string{endpoint}}})
		if (len(realm) == 0) != fit || (len(zone) == 0) != fit || strings.Contains(realm.String(), "hunter2") {
			t.Errorf("%q gives %q and %q", endpoint, realm, zone)
		}
	}
}

func TestStoreInAZone(t *testing.T) {
	pool := cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 3}}
	zone := &cephv1.CephObjectZone{
		ObjectMeta: metav1.ObjectMeta{Name: "east"}, Spec: cephv1.ObjectZoneSpec{ZoneGroup: "g", MetadataPool: pool, DataPool: pool},
	}
	for want, spec := range map[string]cephv1.ObjectStoreSpec{
		"":                                {Zone: cephv1.ZoneSpec{Name: "east"}},
		"this file has east, but no eats": {Zone: cephv1.ZoneSpec{Name: "eats"}},
		"set it in the CephObjectZone":    {Zone: cephv1.ZoneSpec{Name: "east"}, DataPool: pool},
		"CephObjectZone east also has":    {MetadataPool: pool, DataPool: pool},
		"other zones copy through the admin ": {
			Zone: cephv1.ZoneSpec{Name: "east"}, Protocols: cephv1.ProtocolsSpec{EnableAPIs: []string{"s3"}},
		},
	} {
		spec.Gateway.Port = 80
		store := &cephv1.CephObjectStore{ObjectMeta: zone.ObjectMeta, Spec: spec}
		if got := Storage(store, []runtime.Object{zone, store}).String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
