package validation

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	corev1 "k8s.io/api/core/v1"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// UnknownKey is the finding for a key under parent that is not among known. It suggests one only if the key is a slip for it,
// since a key that merely looks alike, as minSize does size, means something else.
func UnknownKey(parent, key string, known []string) Finding {
	const mostListed = 16
	fix := "remove it"
	if len(known) > 0 {
		if nearest := Nearest(key, known); isSlip(key, nearest) {
			fix = fmt.Sprintf("remove it, or use the nearest known key, %q", nearest)
		} else if len(known) <= mostListed {
			fix += "; the keys here are " + strings.Join(known, ", ")
		}
	}
	return Finding{Severity: Error, Path: strings.TrimPrefix(parent+"."+key, "."), Cause: "unknown key", Fix: fix}
}

// isSlip allows another case, other separators and one wrong letter, or two if they are swapped or the words start alike.
func isSlip(word, meant string) bool {
	plain := func(text string) string { return strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(text)) }
	if word, meant = plain(word), plain(meant); len(word) > len(meant)+2 {
		return false
	}
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]byte(text)))) }
	distance := levenshtein.ComputeDistance(word, meant)
	return distance <= 1 || distance == 2 && (sorted(word) == sorted(meant) || strings.HasPrefix(word, meant[:min(len(meant), 3)]))
}

// Nearest returns the known word that is most like a word. There must be one.
func Nearest(word string, known []string) string {
	const longest = 64 // no known key is longer, and the cost of a comparison grows with the length
	word = strings.ToLower(word[:min(len(word), longest)])
	distance := func(candidate string) int { return levenshtein.ComputeDistance(word, strings.ToLower(candidate)) }
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}

func (fs *Findings) unknownKeys(parent string, keys, known []string) {
	for _, key := range keys {
		if !slices.Contains(known, key) {
			*fs = append(*fs, UnknownKey(parent, key, known))
		}
	}
}

// fieldNames returns the JSON keys of a struct.
func fieldNames[T any]() []string {
	var names []string
	for field := range reflect.TypeFor[T]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			names = append(names, name)
		}
	}
	return names
}

func indexed(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

func (fs *Findings) legacy(set bool, at, fix string) {
	if set {
		fs.notActedOn(at, "this legacy field has no effect", fix)
	}
}

// nameSet holds the names met so far in one list.
type nameSet map[string]bool

func (fs *Findings) uniqueName(at, name string, seen nameSet) {
	switch {
	case name == "":
		fs.refuse(at, "no name is given", "add one, or remove the entry")
	case seen[name]:
		fs.refuse(at, fmt.Sprintf("%q is listed twice", name), "merge the two entries, or rename one")
	}
	seen[name] = true
}

func (fs *Findings) regex(at, pattern string) {
	if _, err := regexp.Compile(pattern); err != nil {
		fs.refuse(at, "not a regular expression: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "),
			"write one in Go's syntax, where .* stands for any text")
	}
}

func (fs *Findings) duration(at string, d cephv1.Duration) {
	if parsed, err := time.ParseDuration(string(d)); d != "" && (err != nil || parsed < 0) {
		fs.refuse(at, fmt.Sprintf("%q is not a length of time", d), "write a number and a unit, such as 45s or 10m")
	}
}

func (fs *Findings) secretKeyRef(at string, ref corev1.SecretKeySelector) {
	if ref.Name == "" || ref.Key == "" {
		fs.refuse(at, "it does not select a value", "give both the Secret's name and a key")
	}
	fs.objectName(at+".name", ref.Name)
}

func (fs *Findings) objectName(at, name string) {
	if name != "" {
		fs.kubernetesRule(at, name, k8svalidation.IsDNS1123Subdomain)
	}
}

func (fs *Findings) labelKey(at, key string) {
	if key != "" {
		fs.kubernetesRule(at, key, k8svalidation.IsQualifiedName)
	}
}

func (fs *Findings) labelValue(at, value string) {
	fs.kubernetesRule(at, value, k8svalidation.IsValidLabelValue)
}

func (fs *Findings) kubernetesRule(at, value string, rule func(string) []string) {
	if problems := rule(value); len(problems) > 0 {
		advice, _, _ := strings.Cut(problems[0], " (e.g.")
		fs.refuse(at, fmt.Sprintf("Kubernetes would refuse %q", value), advice)
	}
}
