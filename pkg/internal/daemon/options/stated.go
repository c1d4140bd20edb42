package options

import (
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Statement is an option that the user has written in cephConfig or cephConfigFromSecret.
type Statement struct {
	Key
	// Text is empty for a value from a Secret.
	Text string
}

// Statements lists all that the user has written, in order. An external cluster has none, since they are not applied to it.
func Statements(spec *cephv1.ClusterSpec) []Statement {
	if spec.External.Enable {
		return nil
	}
	texts := map[Key]string{}
	for section, refs := range spec.CephConfigFromSecret {
		for name := range refs {
			texts[NewKey(section, name)] = ""
		}
	}
	for section, values := range spec.CephConfig {
		for name, text := range values {
			texts[NewKey(section, name)] = text
		}
	}
	return sliceutil.Map(slices.SortedFunc(maps.Keys(texts), compareKeys), func(k Key) Statement { return Statement{k, texts[k]} })
}

// Masked reports whether the statement holds only on some hosts or device classes.
func (s Statement) Masked() bool { return strings.Contains(s.Who, ":") }

// Reaches reports whether the statement's section takes in a daemon, or another section: "client.rgw" does "client.rgw.a".
func (s Statement) Reaches(who string) bool {
	section := "global"
	for part := range strings.SplitSeq(s.Who, "/") {
		if !strings.Contains(part, ":") {
			section = part
		}
	}
	return section == "global" || section == who || strings.HasPrefix(who, section+".")
}

// Stated returns what the user says of an option in its own section, or else in a wider one.
func Stated(spec *cephv1.ClusterSpec, k Key) (best Statement, found bool) {
	for _, s := range Statements(spec) {
		if s.Name == k.Name && s.Reaches(k.Who) && (!found || s.Key == k || best.Key != k && best.Masked()) {
			best, found = s, true
		}
	}
	return best, found
}

// Overruled reports whether the user's word takes the place of a value that corvid would derive for the key.
func Overruled(spec *cephv1.ClusterSpec, k Key) bool {
	s, found := Stated(spec, k)
	return found && !s.Masked()
}
