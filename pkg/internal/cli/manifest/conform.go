package manifest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// conform does to a decoded value what the API server would, and explains each refusal. It drops nulls and
// what it refuses from objects, so that the rest can still be decoded and checked. It reports whether to keep v.
func (d *Document) conform(path string, v any, s *props) bool {
	switch {
	case s.XIntOrString:
		return d.conformIntOrString(path, v, s)
	case s.Type == "":
		return true
	case !hasType(v, s.Type):
		d.refuse(path, fmt.Sprintf("it is %s, and should be %s", describe(v), typeNames[s.Type]), typeFix(v, s.Type))
		return false
	}
	switch v := v.(type) {
	case map[string]any:
		d.conformObject(path, v, s)
	case []any:
		for i := range v {
			if !d.conform(fmt.Sprintf("%s[%d]", path, i), v[i], s.Items.Schema) {
				v[i] = nil // keeps the indexes of the others
			}
		}
	case string:
		return d.inEnum(path, v, s)
	case int64:
		return d.inRange(path, float64(v), s)
	case float64:
		return d.inRange(path, v, s)
	}
	return true
}

func (d *Document) conformObject(path string, object map[string]any, s *props) {
	maps.DeleteFunc(object, func(_ string, v any) bool { return v == nil })
	for _, key := range s.Required {
		if _, present := object[key]; !present {
			d.refuse(child(path, key), "it is missing", "add it")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		keep := false
		switch field, known := s.Properties[key]; {
		case known:
			keep = d.conform(child(path, key), object[key], &field)
		case s.AdditionalProperties != nil:
			keep = d.conform(child(path, key), object[key], s.AdditionalProperties.Schema)
		case s.XPreserveUnknownFields != nil && slices.Contains([]string{"apiVersion", "kind", "status"}, key):
			// A claim template may be a whole PersistentVolumeClaim.
		case len(d.Findings) < mostFindings:
			if warning, was := retired(d.Kind, child(path, key)); was {
				d.Findings = append(d.Findings, warning)
				break
			}
			known := slices.Sorted(maps.Keys(s.Properties))
			d.Findings = append(d.Findings, validation.UnknownKey(path, key, known))
			if len(known) > 0 {
				d.meant = append(d.meant, child(path, validation.Nearest(key, known)))
			}
		}
		if !keep {
			delete(object, key)
		}
	}
}

// A quantity is the one kind of int-or-string that has a pattern.
func (d *Document) conformIntOrString(path string, v any, s *props) bool {
	if !hasType(v, "integer") && !hasType(v, "string") {
		d.refuse(path, fmt.Sprintf("it is %s, and should be a whole number or text", describe(v)), typeFix(v, "string"))
		return false
	}
	text := fmt.Sprint(v)
	if s.Pattern != "" && !isQuantity(text) {
		d.refuse(path, fmt.Sprintf("%s is not a quantity", describe(v)), "write one such as 4Gi, 500M or 250m, with no space and no B")
		return false
	}
	return d.inEnum(path, text, s)
}

func isQuantity(text string) bool {
	const longest = 64
	if len(text) > longest || validation.HasHugeQuantity(text) || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	_, err := resource.ParseQuantity(text)
	return err == nil
}

func (d *Document) inEnum(path, text string, s *props) bool {
	allowed := sliceutil.Map(s.Enum, func(choice apiextensionsv1.JSON) string { return string(choice.Raw) })
	if len(allowed) > 0 && !slices.Contains(allowed, strconv.Quote(text)) {
		d.refuse(path, describe(text)+" is not allowed", "use one of "+strings.Join(allowed, ", "))
		return false
	}
	return true
}

func (d *Document) inRange(path string, n float64, s *props) bool {
	low, high := math.Inf(-1), math.Inf(1)
	switch {
	case s.Format == "int32":
		low, high = math.MinInt32, math.MaxInt32
	case s.Type == "integer":
		low, high = -(1 << 62), 1<<62
	}
	if s.Minimum != nil {
		low = *s.Minimum
	}
	if s.Maximum != nil {
		high = *s.Maximum
	}
	switch {
	case n < low:
		d.refuse(path, "the number is too small", fmt.Sprintf("use %.0f or more", low))
	case n > high:
		d.refuse(path, "the number is too large", fmt.Sprintf("use %.0f or less", high))
	}
	return low <= n && n <= high
}

var typeNames = map[string]string{
	"object": "a map", "array": "a list", "string": "text", "boolean": "true or false", "integer": "a whole number", "number": "a number",
}

func hasType(v any, want string) bool {
	switch v := v.(type) {
	case map[string]any:
		return want == "object"
	case []any:
		return want == "array"
	case string:
		return want == "string"
	case bool:
		return want == "boolean"
	case int64:
		return want == "integer" || want == "number"
	case float64:
		return want == "number" || want == "integer" && v == math.Trunc(v)
	}
	return false
}

func describe(v any) string {
	switch v := v.(type) {
	case nil:
		return "empty"
	case map[string]any:
		return "a map"
	case []any:
		return "a list"
	case string:
		return fmt.Sprintf("the text %+.80q", v)
	case bool:
		return fmt.Sprintf("the boolean %t", v)
	}
	return fmt.Sprintf("the number %v", v)
}

func typeFix(v any, want string) string {
	switch {
	case v == nil:
		return "remove the entry"
	case want == "array":
		return `start each entry with "- "`
	case want == "object":
		return `write "key: value" lines, indented under it`
	case hasType(v, "object") || hasType(v, "array"):
		return "give one value, and check the indentation of the lines below"
	case want == "string":
		return "put it in quotes"
	}
	return "write " + typeNames[want] + ", with no quotes"
}

func child(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func checkTogether(documents []*Document) {
	var objects []runtime.Object
	for _, d := range documents {
		// A cluster that lacks a refused value would make others look wrong.
		if d.Object != nil && (d.Kind != "CephCluster" || len(d.Findings.Errors()) == 0) {
			objects = append(objects, d.Object)
		}
	}
	file, firstCluster := validation.NewFile(objects), map[string]string{}
	for _, d := range documents {
		switch object := d.Object.(type) {
		case nil:
		case *cephv1.CephCluster:
			d.add(validation.Cluster(object))
			if first, taken := firstCluster[d.Namespace]; !taken {
				firstCluster[d.Namespace] = d.Name
			} else if first != d.Name {
				d.refuse("metadata.namespace", "CephCluster "+first+" is in the same namespace", "give each cluster a namespace of its own")
			}
		default:
			beside := file
			if len(d.Findings.Errors()) > 0 {
				beside = &validation.File{}
			}
			d.add(beside.Check(object))
		}
	}
}

// add leaves out what may only follow from a value that the schema has refused or a key that is misspelt:
// a finding about that field, about one inside it, or about one around it.
func (d *Document) add(findings validation.Findings) {
	doubtful := append(sliceutil.Map(d.Findings.Errors(), func(f validation.Finding) string { return f.Path }), d.meant...)
	for _, finding := range findings {
		follows := func(path string) bool { return within(finding.Path, path) || within(path, finding.Path) }
		if len(d.Findings) < mostFindings && !slices.ContainsFunc(doubtful, follows) {
			d.Findings = append(d.Findings, finding)
		}
	}
}

func within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
