package manifest

import (
	"strings"
	"testing"
)

func TestFindingsOfNFSAndFilesystemMirroring(t *testing.T) {
	doc := func(kind, name, spec string) string {
		return "apiVersion: ceph.rook.io/v1\nkind: " + kind + "\nmetadata: {name: " + name + ", namespace: ns}\nspec: {" + spec + "}\n"
	}
	server := func(more string) string { return doc("CephNFS", "share", "server: {active: 1, "+more+"}") }
	security := func(text string) string { return doc("CephNFS", "share", "server: {active: 1}, security: {"+text+"}") }
	extra := func(files string) string {
		return security("sssd: {sidecar: {image: i, additionalFiles: [" + files + "]}}")
	}
	mirroring := func(text string) string {
		return doc("CephFilesystem", "fs", "metadataServer: {activeCount: 1}, mirroring: {enabled: true, "+text+"}")
	}
	schedule := func(text string) string { return mirroring("snapshotSchedules: [{" + text + "}]") }
	retention := func(text string) string { return mirroring("snapshotRetention: [{path: /, duration: '" + text + "'}]") }
	const empty = "volumeSource: {emptyDir: {}}"
	for _, test := range [][2]string{
		{doc("CephNFS", "a.b", "server: {active: 1}"), "error metadata.name"},
		{doc("CephNFS", "share", "server: {active: 0}"), "error spec.server.active"},
		{doc("CephNFS", "share", "server: {active: 1}, rados: {pool: other}"), "warning spec.rados"},
		{doc("CephNFS", "share", "server: {active: 1}, rados: {pool: .nfs, namespace: share}, security: null"), ""},
		{server("logLevel: loud"), "error spec.server.logLevel"},
		{server("logLevel: NIV_DEBUG, port: 12049"), ""},
		{security(`kerberos: {principalName: 'nfs"; Active_krb5 = NO'}`), "error spec.security.kerberos.principalName"},
		{security(`kerberos: {domainName: "a\nb"}`), "error spec.security.kerberos.domainName"},
		{security("kerberos: {keytabFile: {volumeSource: {}}}"), "must name one volume"},
		{security("kerberos: {principalName: nfs@files.example.net}"), ""},
		{security("sssd: {}"), "error spec.security.sssd.sidecar.image"},
		{extra("{subPath: ../x, " + empty + "}"), "not a path under"},
		{extra("{subPath: a, " + empty + "}, {subPath: a/, " + empty + "}"), "listed twice"},
		{schedule("path: data, interval: 1h"), "start with a slash"},
		{schedule("path: /, interval: 0h"), "not an interval"},
		{schedule("path: /, interval: 1d, startTime: '14:00'"), "not a date"},
		{schedule("path: /, interval: 24h, startTime: '2030-01-31T02:00:00+01:00'"), ""},
		{retention("24"), "not a retention"},
		{retention("24h2h"), "not a retention"},
		{retention("100000n"), "not a retention"},
		{retention("h 24"), ""},
		{retention("24h7d"), ""},
	} {
		text := test[0]
		if got := storageFindings(t, text); !strings.Contains(got, test[1]) || test[1] == "" && got != "" {
			t.Errorf("%sgave %q, and not %q", text, got, test[1])
		}
	}
}
