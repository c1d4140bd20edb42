package daemon

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

func clusterWith(t *testing.T, spec string) *pass.Cluster {
	t.Helper()
	object := &cephv1.CephCluster{}
	if err := yaml.UnmarshalStrict([]byte("cephVersion: {image: ceph}\ndataDirHostPath: /var/lib/rook\n"+spec), &object.Spec); err != nil {
		t.Fatal(err)
	}
	return &pass.Cluster{
		Namespace: "ns", Object: object, Spec: &object.Spec, Settings: settings.Default(), Operator: pass.Operator{Image: "corvid:1"},
	}
}

const everything = `
placement:
  all: {tolerations: [{key: all}], topologySpreadConstraints: [{topologyKey: all, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}]}
  mon: {tolerations: [{key: mon}], topologySpreadConstraints: [{topologyKey: mon, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}]}
annotations: {all: {both: all}, mon: {both: mon, own: mon}}
labels: {mon: {app: mine, team: storage}}
resources: {mon: {limits: {memory: 2Gi}}}
priorityClassNames: {all: low, mon: high}
healthCheck:
  livenessProbe: {mon: {probe: {periodSeconds: 30, exec: {command: [rm]}}}}
  startupProbe: {mon: {disabled: true}}
logCollector: {enabled: true, periodicity: 1h, maxLogSize: 5M}
network: {provider: host, ipFamily: IPv6}
`

func TestTheSpecReachesThePod(t *testing.T) {
	c := clusterWith(t, everything)
	deployment := New(c, Mon, "a").Deployment(c)
	pod := deployment.Spec.Template
	main := pod.Spec.Containers[0]
	hasEnv := func(name string) bool {
		return slices.ContainsFunc(main.Env, func(e corev1.EnvVar) bool { return e.Name == name })
	}
	for what, diff := range map[string]string{
		"tolerations add up":          cmp.Diff([]corev1.Toleration{{Key: "all"}, {Key: "mon"}}, pod.Spec.Tolerations),
		"other placement is replaced": cmp.Diff("mon", pod.Spec.TopologySpreadConstraints[0].TopologyKey),
		"all wins among annotations":  cmp.Diff([]string{"all", "mon"}, []string{pod.Annotations["both"], pod.Annotations["own"]}),
		"our labels win":              cmp.Diff([]string{"rook-ceph-mon", "storage"}, []string{pod.Labels["app"], pod.Labels["team"]}),
		"version is not on the pod":   cmp.Diff("", pod.Labels[LabelCephVersion]),
		"the kind's priority wins":    cmp.Diff("high", pod.Spec.PriorityClassName),
		"memory variables":            cmp.Diff([]bool{true, false}, []bool{hasEnv("POD_MEMORY_LIMIT"), hasEnv("POD_MEMORY_REQUEST")}),
		"probe timing is the user's": cmp.Diff([]int32{30, 5},
			[]int32{main.LivenessProbe.PeriodSeconds, main.LivenessProbe.TimeoutSeconds}),
		"probe handler is ours": cmp.Diff([]string{AgentPath, "agent", "probe", "mon.a"}, main.LivenessProbe.Exec.Command),
		"startup probe is off":  cmp.Diff((*corev1.Probe)(nil), main.StartupProbe),
		"host network":          cmp.Diff(corev1.DNSClusterFirstWithHostNet, pod.Spec.DNSPolicy),
		"log collector": cmp.Diff([]string{"rotate-logs", "--daemon=mon.a", "--period=hourly", "--max-bytes=5000000"},
			pod.Spec.Containers[1].Args),
	} {
		if diff != "" {
			t.Errorf("%s:\n%s", what, diff)
		}
	}
}

// Deployments store this hash. If the encoding changes, a new corvid restarts every daemon.
func TestTheEncodingOfInputsIsFixed(t *testing.T) {
	const stored = `{"image":"ceph","pullPolicy":"IfNotPresent",` +
		`"placement":{"tolerations":[{"key":"all"},{"key":"mon"}],` +
		`"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"mon","whenUnsatisfiable":"ScheduleAnyway"}]},` +
		`"resources":{"limits":{"memory":"2Gi"}},"annotations":{"both":"all","own":"mon"},` +
		`"labels":{"app":"mine","team":"storage"},"priorityClass":"high",` +
		`"liveness":{"probe":{"exec":{"command":["rm"]},"periodSeconds":30}},"startup":{"disabled":true},"dataDir":"/var/lib/rook",` +
		`"logs":{"period":"hourly","maxBytes":5000000},"hostNetwork":true,"ipFamily":"IPv6"}`
	if got := New(clusterWith(t, everything), Mon, "a").Inputs; got.Hash() != naming.HashText(stored) {
		t.Errorf("inputs %+v no longer encode as %s", got, stored)
	}
}

func TestOnlyADaemonsOwnInputsRestartIt(t *testing.T) {
	hash := func(spec string) string { return New(clusterWith(t, spec), Mgr, "a").Inputs.Hash() }
	for spec, restarts := range map[string]bool{
		"resources: {osd: {limits: {memory: 4Gi}}}": false,
		"resources: {mgr: {limits: {}}}":            false,
		"placement: {mgr: {tolerations: []}}":       false,
		"mon: {count: 5}":                           false,
		"annotations: {all: {a: b}}":                true,
		"logCollector: {enabled: true}":             true,
	} {
		if got := hash(spec) != hash(""); got != restarts {
			t.Errorf("%s: restarts = %t", spec, got)
		}
	}
}

func TestMultusSelectorsInAllSpellings(t *testing.T) {
	for selector, want := range map[string]string{
		`net`:                                  `{"name":"net","namespace":"ns"}`,
		`infra/net`:                            `{"name":"net","namespace":"infra"}`,
		`net@eth1`:                             `{"interface":"eth1","name":"net","namespace":"ns"}`,
		`a","x":"y`:                            `{"name":"a\",\"x\":\"y","namespace":"ns"}`,
		`{"name":"net","ips":["192.0.2.1"]}`:   `{"ips":["192.0.2.1"],"name":"net","namespace":"ns"}`,
		`[{"name":"net","namespace":"infra"}]`: `{"name":"net","namespace":"infra"}`,
	} {
		c := clusterWith(t, "network: {provider: multus}")
		c.Spec.Network.Selectors = map[string]string{"public": selector, "cluster": "back"}
		for kind, want := range map[Kind]string{
			Mon: "[" + want + "]", Mgr: "[" + want + "]", OSD: "[" + want + `,{"name":"back","namespace":"ns"}]`, Exporter: "",
		} {
			if got := New(c, kind, "0").Deployment(c).Spec.Template.Annotations[AnnotationNetworks]; got != want {
				t.Errorf("%s on %s: got %s, want %s", selector, kind, got, want)
			}
		}
	}
}

func TestBothAffinitiesPairsTheAlternatives(t *testing.T) {
	anyOf := func(keys ...string) *corev1.NodeAffinity {
		selector := &corev1.NodeSelector{}
		for _, key := range keys {
			selector.NodeSelectorTerms = append(selector.NodeSelectorTerms, corev1.NodeSelectorTerm{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key}},
			})
		}
		return &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: selector}
	}
	var got []string
	for _, term := range BothAffinities(anyOf("a", "b"), anyOf("x", "y")).RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		got = append(got, term.MatchExpressions[0].Key+term.MatchExpressions[1].Key)
	}
	if diff := cmp.Diff([]string{"ax", "ay", "bx", "by"}, got); diff != "" {
		t.Error(diff)
	}
}
