package osdpod

import (
	"cmp"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// rooks is a raw OSD on a host, with what differs from that.
type rooks struct {
	labels, env, initEnv map[string]string
	location, init       string
	portable             bool
}

func variables(values map[string]string) (env []corev1.EnvVar) {
	for name, value := range values {
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	return env
}

func (r rooks) deployment() *appsv1.Deployment {
	d := &appsv1.Deployment{}
	d.Labels = kube.Merged(map[string]string{kube.LabelApp: "rook-ceph-osd", LabelID: "7"}, r.labels)
	if r.location == "" {
		r.location = "root=default host=n1"
	}
	pod := &d.Spec.Template.Spec
	pod.InitContainers = []corev1.Container{{Name: cmp.Or(r.init, "activate"), Env: variables(r.initEnv)}}
	pod.Containers = []corev1.Container{{
		Args: []string{"--foreground", FlagLocation + r.location},
		Env:  variables(kube.Merged(map[string]string{EnvMode: "raw", EnvUUID: "u", EnvData: "/dev/sdb"}, r.env)),
	}}
	if !r.portable {
		pod.NodeSelector = map[string]string{corev1.LabelHostname: "n1"}
	}
	return d
}

func TestWhyOnlyRookBuilds(t *testing.T) {
	type values = map[string]string
	for name, c := range map[string]struct {
		osd  rooks
		want string
	}{
		"raw":                    {rooks{}, ""},
		"portable":               {rooks{portable: true, labels: values{LabelClaim: "set-data-0"}}, ""},
		"mode on init container": {rooks{env: values{EnvMode: ""}, initEnv: values{EnvMode: "raw"}}, ""},
		"the daemon's mode wins": {rooks{initEnv: values{EnvMode: "lvm"}}, ""},
		"not an OSD":             {rooks{labels: values{kube.LabelApp: "rook-ceph-mon"}, env: values{EnvMode: ""}}, ""},
		"LVM":                    {rooks{env: values{EnvMode: "lvm"}}, ""},
		"no mode":                {rooks{env: values{EnvMode: "", EnvData: ""}}, ""},
		"LVM in a claim": {
			rooks{env: values{EnvMode: "lvm"}, labels: values{LabelClaim: "c"}}, "it is on LVM inside a claim",
		},
		"encrypted on LVM":              {rooks{env: values{EnvMode: "lvm"}, labels: values{"encrypted": "true"}}, ""},
		"raw, labelled by a later spec": {rooks{labels: values{"encrypted": "true"}}, ""},
		"a plain claim, labelled so":    {rooks{labels: values{LabelClaim: "c", "encrypted": "true"}}, ""},
		"an encrypted claim":            {rooks{labels: values{LabelClaim: "c"}, init: "encryption-open"}, ""},
		"a key in Azure": {
			rooks{labels: values{LabelClaim: "c"}, init: "encryption-kms-get-kek", initEnv: values{"KMS_PROVIDER": "azure-kv"}},
			"its passphrase is in the key store azure-kv",
		},
		"encrypted by path": {
			rooks{env: values{EnvData: "/dev/mapper/set1-block-dmcrypt"}},
			"it is encrypted, and its pod does not say where the passphrase is",
		},
		"another store":    {rooks{labels: values{LabelStore: "bluestore-rdr"}}, "its store is bluestore-rdr"},
		"no UUID":          {rooks{env: values{EnvUUID: ""}}, "it has no variable ROOK_OSD_UUID"},
		"no path":          {rooks{env: values{EnvData: ""}}, "it has no variable ROOK_BLOCK_PATH"},
		"no CRUSH host":    {rooks{location: "root=default rack=r1"}, "its CRUSH location names no host"},
		"empty CRUSH host": {rooks{location: "root=default host="}, "its CRUSH location names no host"},
		"nowhere":          {rooks{portable: true}, "it has neither a node nor a claim"},
	} {
		if got := WhyOnlyRookBuilds(c.osd.deployment()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
