package identity

import (
	"errors"
	"slices"
	"strings"
	"testing"

	corefake "k8s.io/client-go/kubernetes/fake"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func FuzzParseEndpoints(f *testing.F) {
	f.Add("b=192.0.2.2:6789, ext=mon.example:6789,mon7=[2001:db8::1]:3300\n",
		`{"node":{"b":{"Name":"n2","Hostname":"h2","zone":"z"},"mon7":null}}`, "7", "b", "ext")
	f.Add("zzzz=192.0.2.1:6789", "", "-1", ",", "")
	f.Fuzz(func(t *testing.T, mons, homes, maxID, out, external string) {
		data := map[string]string{keyData: mons, keyMapping: homes, keyMaxID: maxID, keyOutOfQuorum: out, keyExternal: external}
		e, err := ParseEndpoints(data)
		if err != nil {
			if damage, _ := errors.AsType[*DamagedError](err); damage == nil || data[damage.Key] == "" {
				t.Errorf("the error does not name the damaged key: %v", err)
			}
			return
		}
		for entry := range strings.SplitSeq(mons, ",") {
			if id, address, _ := strings.Cut(strings.TrimSpace(entry), "="); e.Mons[id] != address || id != "" && address == "" {
				t.Errorf("%q is lost from %v", entry, e.Mons)
			}
		}
		for id := range e.Mons {
			if MonIndex(id) > e.MaxID && !slices.Contains(e.External, id) {
				t.Errorf("with maxMonId %d, the name %s would be given again", e.MaxID, id)
			}
		}
		if _, err := ceph.MonHost(e.Addresses()); err != nil {
			t.Errorf("no daemon could use them: %v", err)
		}
		if again, err := ParseEndpoints(e.ConfigMap("ns").Data); err != nil || !again.Equal(e) {
			t.Errorf("%+v read back as %+v, %v", e, again, err)
		}
	})
}

func FuzzLoadCredentials(f *testing.F) {
	const key = "AQAAAAAAAAAAABAAAQEBAQEBAQEBAQEBAQEBAQ=="
	f.Add(fsid+"\n", key, "client.admin", key, "")
	f.Add(strings.ToUpper(fsid), "mon-secret", "", "", key)
	f.Add(key, key[:36], key, key+key, "admin-secret")
	f.Fuzz(func(t *testing.T, id, monKey, user, userKey, legacyKey string) {
		load := func(core *corefake.Clientset) (Credentials, error) {
			return LoadCredentials(t.Context(), kube.NewClient(kube.Clientsets{Core: core, Rook: rookfake.NewSimpleClientset()}), "ns")
		}
		c, err := load(corefake.NewSimpleClientset(secret(SecretName, map[string]string{
			keyFSID: id, keyMonSecret: monKey, keyUser: user, keySecret: userKey, keyLegacyAdmin: legacyKey,
		})))
		if err != nil {
			if !IsDamaged(err) || strings.Contains(err.Error(), key[16:24]) {
				t.Errorf("the error is no damage, or quotes a key: %v", err)
			}
			return
		}
		if _, err := (ceph.Keyring{{Entity: c.User, Key: c.Key}}).Format(); err != nil {
			t.Errorf("no keyring could hold %v: %v", c, err)
		}
		if again, err := load(corefake.NewSimpleClientset(c.Secret("ns"))); again != c {
			t.Errorf("%v read back as %v, %v", c, again, err)
		}
	})
}
