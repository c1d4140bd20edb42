package manifest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// awkwardYAML changes its meaning if it is written out again with no care.
var awkwardYAML = map[string]string{
	"a: {b: , c}\n":              `{"a":{"b":null,"c":null}}`,
	"a: >\n  b\n    c\n  d\n":    `{"a":"b\n  c\nd\n"}`,
	"a: |\n\n  b\n":              `{"a":"\nb\n"}`,
	"a:\n- |2\n    b\n  c\n":     `{"a":["  b\nc\n"]}`,
	"a: b\n\n  c\n":              `{"a":"b\nc"}`,
	"a: [yes, 'yes', 010, ~]\n":  `{"a":[true,"yes",8,null]}`,
	"a: &x {b: 1}\nc: {<<: *x}":  `{"a":{"b":1},"c":{"b":1}}`,
	"a: [2001-12-14T21:59:43Z]":  `{"a":["2001-12-14T21:59:43Z"]}`,
	"a: !!str 5\nb: !!int '5'\n": `{"a":"5","b":5}`,
}

func TestAwkwardYAMLKeepsItsMeaning(t *testing.T) {
	for text, want := range awkwardYAML {
		values, err := split([]byte(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got, err := json.Marshal(values[0].content); string(got) != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

// templatesOf returns, for each field below s, a JSON object that has it alone, with %s for its value.
func templatesOf(s *props, around string) []string {
	templates := []string{around}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		templates = append(templates, templatesOf(new(s.Properties[name]), fmt.Sprintf(around, `{"`+name+`":%s}`))...)
	}
	if s.Items != nil {
		templates = append(templates, templatesOf(s.Items.Schema, fmt.Sprintf(around, "[%s]"))...)
	}
	if s.AdditionalProperties != nil {
		templates = append(templates, templatesOf(s.AdditionalProperties.Schema, fmt.Sprintf(around, `{"mon":%s}`))...)
	}
	return templates
}

// FuzzAnyValueInAnyField reaches the fields that mutating a sample's text would never spell.
func FuzzAnyValueInAnyField(f *testing.F) {
	var templates []string
	for _, name := range slices.Sorted(maps.Keys(schemas())) {
		known := schemas()[name]
		around := fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"metadata":{"name":"a"},"spec":%%s}`, known.apiVersion, name)
		templates = append(templates, templatesOf(new(known.schema.Properties["spec"]), around)...)
	}
	for i, value := range []string{`"10Gi"`, `"45s"`, `""`, "-1", "4294967296", "0.5", "true", "null", "[null]", "{}"} {
		f.Add(uint16(i*len(templates)/10), value)
	}
	f.Fuzz(func(t *testing.T, field uint16, value string) {
		if !json.Valid([]byte(value)) {
			quoted, _ := json.Marshal(value)
			value = string(quoted)
		}
		text := fmt.Sprintf(templates[int(field)%len(templates)], value)
		documents, err := Read("fuzz", strings.NewReader(text))
		if err != nil {
			return
		}
		Check(documents)
		// What the schema lets through has to decode, or the operator could list no object of the kind.
		if len(documents) != 1 || documents[0].Object == nil {
			t.Fatalf("%s does not decode: %s", text, documents[0].Findings)
		}
		for _, finding := range documents[0].Findings {
			if finding.Path == "" || finding.Cause == "" || finding.Fix == "" {
				t.Errorf("%s: %+v explains nothing", text, finding)
			}
		}
	})
}
