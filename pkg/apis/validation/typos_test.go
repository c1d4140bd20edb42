package validation

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestT15MilliBytes(t *testing.T) {
	const milli = ": 512m is less than a megabyte: m means thousandths of a byte"
	wantOnly(t, Cluster(editedCluster(t, `resources: {mon: {requests: {memory: 512m}}}`)), Warning, "resources.mon.requests.memory"+milli)
	wantOnly(t, Cluster(editedCluster(t, `resources: {mon: {limits: {memory: 512m}}}`)), Error, "resources.mon.limits.memory"+milli)
	if got := Cluster(editedCluster(t, `resources: {mon: {requests: {memory: 0.1Gi, cpu: 512m}}}`)); len(got) > 0 {
		t.Errorf("got %q", got)
	}
	fs := &cephv1.CephFilesystem{Spec: cephv1.FilesystemSpec{MetadataServer: cephv1.MetadataServerSpec{ActiveCount: 1}}}
	fs.Spec.MetadataServer.Resources.Requests = corev1.ResourceList{"memory": resource.MustParse("512m")}
	wantOnly(t, Filesystem(fs), Warning, "metadataServer.resources.requests.memory"+milli)
}

func TestT15MisspeltCaps(t *testing.T) {
	check := func(caps string) Findings {
		return Client(&cephv1.CephClient{Spec: cephv1.ClientSpec{Name: "app", Caps: map[string]string{"mon": caps}}})
	}
	wantOnly(t, check("profle rbd"), Error, `caps.mon: "profle"; the nearest right one is "profile"`)
	wantOnly(t, check("allow r, alow w"), Error, `caps.mon: "alow"; the nearest right one is "allow"`)
	wantOnly(t, check("profile rdb-read-only"), Warning, `caps.mon: the nearest right one is "rbd-read-only"`)
	wantOnly(t, check("allow comand 'osd blocklist'"), Warning, `caps.mon: the nearest right one is "command"`)
	for _, sound := range []string{
		"allow *", "profile rbd pool=a, profile rbd-read-only pool=b", "allow profile osd", "profile=rbd", "allow rw uid=1 gids=1,2",
		`allow command "config-key get" with key="a,b; c"`, "allow class-read object_prefix rbd_children; allow rwps path=/a,", "allow=",
	} {
		if got := check(sound); len(got) > 0 {
			t.Errorf("%s: %s", sound, got)
		}
	}
}
