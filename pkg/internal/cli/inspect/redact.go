package inspect

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	removed = "<removed>"
	// shortestSecret keeps a Secret's "1" or "on" from being struck out of every line.
	shortestSecret = 4
	// secretName ends the name of an option or a variable whose value is secret.
	secretName = `(?:password|passwd|secret|token|credentials?|(?:[_ -]|secret|access|user)key)`
)

var (
	isSecretName = regexp.MustCompile(`(?i)` + secretName + `$`)
	// assignment is such a name with its value, in ceph.conf or in a flag.
	assignment = regexp.MustCompile(`(?im)` + secretName + `[ \t]*=[ \t]*"?([^"\r\n]+)`)

	// shapes are secrets that show by their form. The first group of each stays.
	shapes = []*regexp.Regexp{
		regexp.MustCompile(`()A[Qg][A-Za-z0-9+/]{36}(?:==|[A-Za-z0-9+/]{21}=)`), // a cephx key
		regexp.MustCompile(`()Q(?:VF|Wd)[A-Za-z0-9+/]{50,}=*`),                  // the same, in base64 again
		regexp.MustCompile(`(?s)()-----BEGIN [A-Z ]*PRIVATE KEY-----.*?-----END [A-Z ]*PRIVATE KEY-----`),
		// A signed URL, plain or inside another, and the credentials of a request's header.
		regexp.MustCompile(`(?i)((?:signature|temp_url_sig)(?:=|%3D))[^\s"'&\\]+`),
		regexp.MustCompile(`(?i)(authorization\\?"?[=:] ?\\?"?(?:AWS [^\s:]+:|Bearer |Basic ))[^\s"'\\]+`),
		regexp.MustCompile(`(?i)(x[-_](?:auth|storage|subject|amz[-_]security)[-_](?:token|key): ?)[^\s"'\\]+`),
		regexp.MustCompile(`(?i)(://[^/\s:@]+:)[^/\s@]+@`),
		regexp.MustCompile(`(?i)(` + secretName + `(?:[ \t]*=[ \t]*|\\?": ?)\\?"?)[^\s"\\{\[]+`),
	}

	// publicKeys are the entries of our Secrets that are no secret, and that a report is useless without.
	publicKeys = []string{
		"fsid", "ceph-username", "cluster", "cluster-name", "mon_host", "mon_initial_members",
		"userID", "adminID", "Endpoint", "SSLCertSecretName", "namespace",
	}
)

// redactor strikes secrets out of text. It learns them all first, since a value that is marked as secret
// in one place may stand unmarked in another.
type redactor struct {
	secrets  map[string]bool
	replacer *strings.Replacer
}

func newRedactor() *redactor { return &redactor{secrets: map[string]bool{}} }

func (r *redactor) learnSecret(secret *corev1.Secret) {
	for key, value := range secret.Data {
		// An imported cluster has each entry's own name as a placeholder.
		if text := string(value); !slices.Contains(publicKeys, key) && text != key {
			r.learn(text)
			r.learnAssignments(text)
		}
	}
}

// learn notes a value in the forms that quoting and encoding give it.
func (r *redactor) learn(value string) {
	for _, text := range []string{value, strings.TrimSpace(value)} {
		if len(text) < shortestSecret || text == "true" || text == "false" {
			continue
		}
		forms := []string{text, base64.RawStdEncoding.EncodeToString([]byte(text)), url.QueryEscape(text), unquoted(strconv.Quote(text))}
		if encoded, err := json.Marshal(text); err == nil {
			forms = append(forms, unquoted(string(encoded)))
		}
		for _, form := range forms {
			r.secrets[form] = true
		}
	}
	r.replacer = nil
}

func unquoted(quoted string) string { return quoted[1 : len(quoted)-1] }

func (r *redactor) learnAssignments(text string) {
	for _, match := range assignment.FindAllStringSubmatch(text, -1) {
		r.learn(match[1])
	}
}

// learnValue searches decoded JSON for values whose names say that they are secret.
func (r *redactor) learnValue(v any) {
	switch v := v.(type) {
	case string:
		r.learnAssignments(v)
	case []any:
		for _, item := range v {
			r.learnValue(item)
		}
	case map[string]any:
		for key, item := range v {
			name := key
			if key == "value" {
				name, _ = v["name"].(string)
			}
			if text, ok := item.(string); ok && isSecretName.MatchString(name) {
				r.learn(text)
			}
			r.learnValue(item)
		}
	}
}

func (r *redactor) clean(text string) string {
	if r.replacer == nil {
		var pairs []string
		// The longest goes first, or one secret that starts another would leave the rest of that one standing.
		for _, secret := range slices.SortedFunc(maps.Keys(r.secrets), func(a, b string) int { return len(b) - len(a) }) {
			pairs = append(pairs, secret, removed)
		}
		r.replacer = strings.NewReplacer(pairs...)
	}
	text = r.replacer.Replace(text)
	for _, shape := range shapes {
		text = shape.ReplaceAllString(text, "${1}"+removed)
	}
	return text
}

// cleanValue cleans decoded JSON in place. Once encoded, a secret could be folded over two lines.
func (r *redactor) cleanValue(v any) any {
	switch v := v.(type) {
	case string:
		return r.clean(v)
	case []any:
		for i := range v {
			v[i] = r.cleanValue(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = r.cleanValue(v[key])
		}
	}
	return v
}
