package validation

import (
	"encoding/json"
	"strings"
	"testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestEmptyListOfAPIsIsRefused(t *testing.T) {
	for protocols, refused := range map[string]bool{`{}`: false, `{"enableAPIs":["s3","admin"]}`: false, `{"enableAPIs":[]}`: true} {
		var store cephv1.CephObjectStore
		if err := json.Unmarshal([]byte(`{"spec":{"gateway":{"port":80},"protocols":`+protocols+`}}`), &store); err != nil {
			t.Fatal(err)
		}
		if errors := ObjectStore(store.DeepCopy()).Errors(); (len(errors) > 0) != refused {
			t.Errorf("%s: got %v", protocols, errors)
		}
	}
}

func TestAdminNamespacesMustBeNamed(t *testing.T) {
	store := &cephv1.CephObjectStore{Spec: cephv1.ObjectStoreSpec{Gateway: cephv1.GatewaySpec{Port: 80}}}
	store.Annotations = map[string]string{"corvid/admin-namespaces": "ops, *"}
	if findings := ObjectStore(store); len(findings) != 1 || !strings.Contains(findings[0].String(), `"*"`) {
		t.Errorf("got %v", findings)
	}
}
