package validation

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestTopicEndpoints(t *testing.T) {
	const ref = "{name: s, key: k}"
	for endpoint, want := range map[string]string{
		`{http: {uri: "https://me:hunter@a.invalid:8443/hook?token=hunter"}}`:                                  "",
		`{amqp: {uri: "amqp://a/v", exchange: x, userSecretRef: ` + ref + `, passwordSecretRef: ` + ref + `}}`: "",
		`{}`: "error spec.endpoint",
		`{http: {uri: "http://a"}, kafka: {uri: "kafka://a"}}`:                  "error spec.endpoint",
		`{http: {uri: "amqp://me:hunter@a"}}`:                                   "error spec.endpoint.http.uri",
		`{http: {uri: "http://a:99999"}}`:                                       "error spec.endpoint.http.uri",
		`{http: {uri: "http://hunter@a"}}`:                                      "error spec.endpoint.http.uri",
		`{amqp: {uri: "amqps://me@hunter:a:5672", exchange: x}}`:                "error spec.endpoint.amqp.uri",
		`{amqp: {uri: "amqp://a/hunter%", exchange: x}}`:                        "error spec.endpoint.amqp.uri",
		`{amqp: {uri: "amqp://me:hunter@a", exchange: x}}`:                      "warning spec.endpoint.amqp.uri",
		`{amqp: {uri: "amqp://a", exchange: "x&verify-ssl=false"}}`:             "error spec.endpoint.amqp.exchange",
		`{kafka: {uri: "kafka://a", useSSL: true, userSecretRef: ` + ref + `}}`: "error spec.endpoint.kafka",
		`{kafka: {uri: "kafka://me:x@a", passwordSecretRef: ` + ref + `}}`:      "warning spec.endpoint.kafka.useSSL",
	} {
		topic := &cephv1.CephBucketTopic{Spec: cephv1.BucketTopicSpec{ObjectStoreName: "s", ObjectStoreNamespace: "n"}}
		if err := yaml.UnmarshalStrict([]byte(endpoint), &topic.Spec.Endpoint); err != nil {
			t.Fatal(err)
		}
		var got []string
		findings := BucketTopic(topic)
		for _, f := range findings {
			got = append(got, string(f.Severity)+" "+f.Path)
		}
		if strings.Join(got, ", ") != want || strings.Contains(findings.String(), "hunter") {
			t.Errorf("%s: got %v, want %q and no password", endpoint, findings, want)
		}
	}
}

func TestGatewayRegex(t *testing.T) {
	for want, patterns := range map[bool][]string{
		true: {`[a-z]*\.*`, `^(?:img|doc)/[\w.-]+\.(png|jpe?g)$`, `(?!tmp/).*`, `[a-z-_]{2,8}?`, `[[:digit:]]+é`, ``},
		false: {`*.png`, `(`, `a{`, `(?i)a`, `(?P<n>a)`, `\pL`, `[\w-a]`, `^*`, `\x{41}`, `(abcdefgh){1000}`, `(?=a)*`, `(a)\1`,
			`[(?=-:]`, `[^-)-[:alpha:]$]`},
	} {
		for _, pattern := range patterns {
			var fs Findings
			if fs.gatewayRegex("value", pattern); (len(fs) == 0) != want {
				t.Errorf("%q: %v", pattern, fs)
			}
		}
	}
}

func FuzzReceiver(f *testing.F) {
	for _, uri := range []string{"amqp://me:p:w/d@host:5672/v", "http://host/a:b@c", "kafka://host"} {
		f.Add(uri)
	}
	f.Fuzz(func(t *testing.T, uri string) {
		r, ok := ParseReceiver(uri)
		login := ""
		if r.User != "" {
			login = r.User + ":" + r.Password + "@"
		}
		if ok && (r.Scheme+"://"+login+r.Host+r.Path != uri || (r.User == "") != (r.Password == "")) {
			t.Errorf("%q gives %+v", uri, r)
		}
	})
}
