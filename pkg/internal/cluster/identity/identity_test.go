package identity

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corefake "k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const fsid = "0b3c5c1e-6f0e-4d55-9d53-6c7f6f0a1b2c"

func secret(name string, data map[string]string) runtime.Object {
	s := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: name}, Data: map[string][]byte{}}
	for key, value := range data {
		s.Data[key] = []byte(value)
	}
	return s
}

func TestCredentialsInEveryForm(t *testing.T) {
	keys, err := NewCredentials(fsid, ceph.AES)
	if err != nil {
		t.Fatal(err)
	}
	external := Credentials{FSID: fsid, User: "client.healthchecker", Key: keys.Key}
	creds := secret(OperatorCredsName, map[string]string{"userID": "healthchecker", "userKey": keys.Key})
	for name, test := range map[string]struct {
		data    map[string]string
		want    Credentials
		damaged string
	}{
		"current": {data: map[string]string{
			"fsid": fsid + "\n", "mon-secret": keys.MonKey, "ceph-username": "client.admin", "ceph-secret": keys.Key,
		}, want: keys},
		"legacy": {data: map[string]string{"fsid": fsid, "mon-secret": keys.MonKey, "admin-secret": keys.Key}, want: keys},
		"external": {data: map[string]string{
			"fsid": fsid, "mon-secret": "mon-secret", "ceph-username": "client.healthchecker", "ceph-secret": keys.Key,
		}, want: external},
		"placeholder": {data: map[string]string{"fsid": fsid, "mon-secret": "mon-secret", "admin-secret": "admin-secret"}, want: external},
		"no fsid":     {data: map[string]string{"admin-secret": keys.Key}, damaged: "fsid"},
		"no user":     {data: map[string]string{"fsid": fsid, "ceph-secret": keys.Key}, damaged: "ceph-username"},
		"cut key":     {data: map[string]string{"fsid": fsid, "admin-secret": keys.Key[:36]}, damaged: "admin-secret"},
	} {
		client := kube.NewClient(kube.Clientsets{
			Rook: rookfake.NewSimpleClientset(), Core: corefake.NewSimpleClientset(secret(SecretName, test.data), creds),
		})
		got, err := LoadCredentials(t.Context(), client, "ns")
		if damage, _ := errors.AsType[*DamagedError](err); test.damaged != "" && (damage == nil || damage.Key != test.damaged) {
			t.Errorf("%s: got %v, want damage to %s", name, err, test.damaged)
		}
		if test.damaged == "" && (err != nil || got != test.want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		if shown := fmt.Sprintf("%v %+v %#v", err, got, got); strings.Contains(shown, keys.Key[:36]) {
			t.Errorf("%s: a key is shown", name)
		}
	}
}

func TestAFailedReadIsNeitherAbsenceNorDamage(t *testing.T) {
	core := corefake.NewSimpleClientset()
	client := kube.NewClient(kube.Clientsets{Rook: rookfake.NewSimpleClientset(), Core: core})
	if _, err := Load(t.Context(), client, "ns"); !IsAbsent(err) {
		t.Errorf("with no Secret: %v", err)
	}
	core.PrependReactor("get", "*", func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, errors.New("timeout") })
	if _, err := Load(t.Context(), client, "ns"); err == nil || IsAbsent(err) || IsDamaged(err) {
		t.Errorf("with a failing server: %v", err)
	}
}

func TestEndpointsKeepRooksFormat(t *testing.T) {
	data := map[string]string{
		"data": "b=192.0.2.2:6789,ext=192.0.2.9:6789,mon7=[2001:db8::1]:3300", "maxMonId": "7", "outOfQuorum": "b", "externalMons": "ext",
		"mapping":                 `{"node":{"b":{"Name":"n2","Hostname":"h2","Address":"192.0.2.12","zone":"z1"},"mon7":null}}`,
		"csi-cluster-config-json": `[{"clusterID":"ns","monitors":["192.0.2.2:6789","192.0.2.9:6789","[2001:db8::1]:3300"]}]`,
	}
	endpoints, err := ParseEndpoints(kube.Merged(data, map[string]string{"maxMonId": "0"}))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(data, endpoints.ConfigMap("ns").Data); diff != "" {
		t.Error(diff)
	}
}

func TestDamagedEndpointsAreNamed(t *testing.T) {
	for key, values := range map[string][]string{
		"data": {
			"a", "a=192.0.2.1", "=192.0.2.1:6789", "../a=192.0.2.1:6789", "a=192.0.2.1:6789,a=192.0.2.2:6789", "a=2001:db8::1:6789",
		},
		"mapping":  {"{", `{"node":[]}`},
		"maxMonId": {"c", "-2", "99999999999"},
	} {
		for _, value := range values {
			_, err := ParseEndpoints(map[string]string{key: value})
			if damage, _ := errors.AsType[*DamagedError](err); damage == nil || damage.Key != key {
				t.Errorf("%s=%q: got %v", key, value, err)
			}
		}
	}
}

func TestMonNames(t *testing.T) {
	for id, index := range map[string]int{"a": 0, "z": 25, "aa": 26, "zz": 701, "aaa": 702, "zzzz": maxIndex} {
		if MonID(index) != id || MonIndex(id) != index {
			t.Errorf("%d is %s, and %s is %d", index, MonID(index), id, MonIndex(id))
		}
	}
	for id, index := range map[string]int{"mon0": 0, "rook-ceph-mon12": 12, "arbiter": -1, "A": -1, "": -1} {
		if MonIndex(id) != index {
			t.Errorf("%q is %d, want %d", id, MonIndex(id), index)
		}
	}
}
