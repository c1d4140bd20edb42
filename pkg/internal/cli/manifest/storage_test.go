package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func storageFindings(t *testing.T, text string) string {
	t.Helper()
	documents, err := Read("file", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	Check(documents)
	var all []string
	for _, document := range documents {
		for _, finding := range document.Findings {
			all = append(all, string(finding.Severity)+" "+finding.String())
		}
	}
	return strings.Join(all, "\n")
}

func TestExamplesPassTogether(t *testing.T) {
	paths, err := filepath.Glob("../../../../manifests/examples/*.yaml")
	if err != nil || len(paths) < 5 {
		t.Fatalf("found %v, %v", paths, err)
	}
	var clusters []string
	storage := ""
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(filepath.Base(path), "cluster") {
			clusters = append(clusters, string(text))
		} else {
			storage += "---\n" + string(text)
		}
	}
	for _, cluster := range clusters {
		for line := range strings.Lines(storageFindings(t, cluster+storage)) {
			t.Errorf("%.40s: %s", cluster, line)
		}
	}
}

func TestStorageFindings(t *testing.T) {
	doc := func(kind, name, spec string) string {
		group := "ceph.rook.io/v1"
		if kind == "ObjectBucketClaim" {
			group = "objectbucket.io/v1alpha1"
		}
		return "---\napiVersion: " + group + "\nkind: " + kind + "\nmetadata: {name: " + name + ", namespace: ns}\nspec: {" + spec + "}\n"
	}
	const three, coded = "replicated: {size: 3}", "erasureCoded: {dataChunks: 2, codingChunks: 1}"
	twoNodes := doc("CephCluster", "c", "cephVersion: {image: ceph}, dataDirHostPath: /d, mon: {count: 1}, "+
		"storage: {useAllDevices: true, nodes: [{name: a}, {name: b}]}")
	pool := func(spec string) string { return doc("CephBlockPool", "p", spec) }
	store := func(spec string) string {
		return doc("CephObjectStore", "s", "metadataPool: {"+three+"}, dataPool: {"+three+"}, "+spec)
	}
	filesystem := func(metadata string) string {
		return doc("CephFilesystem", "fs", "metadataServer: {activeCount: 1}, dataPools: [{"+three+"}], metadataPool: {"+metadata+"}")
	}
	claim := func(name, spec string) string { return doc("ObjectBucketClaim", name, "storageClassName: c, "+spec) }
	for text, want := range map[string]string{
		twoNodes + pool(three): "error spec.replicated.size: " +
			"the pool needs 3 failure domains of type host, and CephCluster c lists 2 nodes",
		twoNodes + pool(coded):                                              "error spec.erasureCoded: the pool needs 3",
		pool(three + ", " + coded):                                          "both replicated and erasureCoded",
		pool("failureDomain: host"):                                         "neither replicated.size nor erasureCoded",
		pool(three + ", quotas: {maxSize: 500m}"):                           "error spec.quotas.maxSize",
		pool(three + ", deviceClass: 'a b'"):                                "error spec.deviceClass",
		pool(three + ", mirroring: {enabled: true}"):                        "error spec.mirroring.mode",
		pool("replicated: {size: 1, requireSafeReplicaSize: true}"):         "one copy",
		pool("replicated: {size: 5, replicasPerFailureDomain: 2}"):          "do not divide",
		filesystem(coded):                                                   "error spec.metadataPool.erasureCoded",
		filesystem(three) + doc("CephBlockPool", "fs-data0", three):         "also has the pool fs-data0",
		store("gateway: {instances: 1}"):                                    "neither port nor securePort",
		store("gateway: {securePort: 443}"):                                 "needs a certificate",
		store("gateway: {port: 80}, zone: {name: Z}"):                       "error spec.zone.name",
		store("gateway: {port: 80}, security: {kms: {tokenSecretName: t}}"): "error spec.security.kms.connectionDetails",
		store("gateway: {port: 80, rgwCommandFlags: {'a=b': c}}"):           "not the name of an option",
		doc("CephClient", "rgw.x", "caps: {mon: allow r}"):                  "belongs to Ceph",
		doc("CephClient", "x", `caps: {mon: "allow r\n[client.admin]"}`):    "span lines",
		doc("CephObjectStoreUser", "rgw-admin-ops-user", "store: s"):        "belongs to the operator",
		claim("a", "bucketName: Up/per"):                                    "not a bucket's name",
		claim("a", "bucketName: one") + claim("b", "bucketName: one"):       "names the same bucket",
	} {
		if got := storageFindings(t, text); !strings.Contains(got, want) {
			t.Errorf("%sgave %q, and not %q", text, got, want)
		}
	}
	if got := storageFindings(t, twoNodes+pool(three+", failureDomain: osd")); strings.Contains(got, "error") {
		t.Errorf("a pool over OSDs gave %q", got)
	}
}
