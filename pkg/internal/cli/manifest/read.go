// Package manifest reads Kubernetes manifests as people save them, and checks them with no cluster.
package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	k8sjson "sigs.k8s.io/json"
)

// Read returns the objects of one file: YAML documents or JSON values, with each List replaced by its items.
// An error means that the file as a whole cannot be read. A fault in one object is among its findings.
func Read(file string, r io.Reader) ([]*Document, error) {
	var values []value
	text, err := ReadText(r)
	if err == nil {
		values, err = split(text)
	}
	var documents []*Document
	if err == nil {
		documents, err = documentsOf(file, values...)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return documents, nil
}

// ReadText returns UTF-8 with no byte-order mark and with Unix's line ends, within the limits.
// Windows PowerShell saves a command's output as UTF-16.
func ReadText(r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSize {
		return nil, errTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return nil, errors.New("the file is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
	}
	if bytes.ContainsRune(text, '\r') {
		text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	}
	return text, CheckLimits(text)
}

// value is one top-level value of a file, as encoding/json would decode it.
type value struct {
	content any
	place   place
}

// split decodes as kubectl does, with its libraries: an unquoted yes is a boolean, and a CephClientList's items are CephClients.
func split(text []byte) (values []value, err error) {
	places, syntaxErr, err := locate(text)
	if err != nil {
		return nil, err
	}
	// The decoder looks this far for the brace that starts JSON.
	objects, lookAhead := 0, len(text)-len(bytes.TrimSpace(text))+1
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), lookAhead); ; {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, explainSyntax(text, err, syntaxErr)
		} else if len(document.Raw) == 0 {
			continue
		}
		var content any
		if duplicates, err := k8sjson.UnmarshalStrict(document.Raw, &content, k8sjson.DisallowDuplicateFields); err != nil {
			return nil, err
		} else if len(duplicates) > 0 {
			return nil, fmt.Errorf("%w; keep one of the two", duplicates[0])
		}
		fields, _ := content.(map[string]any)
		items, _ := fields["items"].([]any)
		if objects += max(len(items), 1); objects > MaxObjects {
			return nil, ErrTooManyObjects
		}
		// A plain List's items have their kinds, and a large one is spared a second decoding.
		if items != nil && fields["kind"] != "List" {
			object, _, _ := unstructured.UnstructuredJSONScheme.Decode(document.Raw, nil, nil) // what it refuses gets findings later
			if list, ok := object.(*unstructured.UnstructuredList); ok {
				content = list.UnstructuredContent()
			}
		}
		values = append(values, value{content: content})
	}
	for i := 0; i < len(values) && len(places) == len(values); i++ {
		values[i].place = places[i]
	}
	return values, nil
}

// templateAction matches where Helm or Jinja decides on whole lines. A {{ within a line may be part of a value.
var templateAction = regexp.MustCompile(`(?m)^[ \t]*\{[{%]-? *(if|range|with|define|include|template|end|for|/\*|\$)`)

// explainSyntax prefers locate's error to the decoder's, whose lines count from the start of each document.
func explainSyntax(text []byte, err, located error) error {
	if at := templateAction.FindIndex(text); at != nil {
		return fmt.Errorf("line %d: the file is a template; render it first, as with helm template",
			1+bytes.Count(text[:at[0]], []byte("\n")))
	}
	problem := "not valid YAML: " + strings.TrimPrefix(cmp.Or(located, err).Error(), "yaml: ")
	inFirst, isFirst := errors.AsType[yaml.JSONSyntaxError](err)
	inLater, isLater := errors.AsType[*json.SyntaxError](err)
	if isLater {
		inFirst.Offset, inFirst.Err = inLater.Offset, inLater
	}
	if isFirst || isLater {
		problem = fmt.Sprintf("line %d: not valid JSON: %v",
			1+bytes.Count(text[:min(int(inFirst.Offset), len(text))], []byte("\n")), inFirst.Err)
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		problem = "the JSON ends early"
	}
	for _, hint := range [][2]string{
		{"```", "remove Markdown's ``` lines"},
		{"{{", "if the file is a template, render it first"},
		{"\n//", "remove the // comments"},
		{"\u00a0", "replace the no-break spaces, which come from copying a web page"},
		{"\ufeff", "remove the byte-order marks inside it, which come from joining files"},
		{"\n\t", "in YAML, indent with spaces, not tabs"},
	} {
		if strings.Contains("\n"+string(text), hint[0]) {
			return errors.New(problem + "; " + hint[1])
		}
	}
	return errors.New(problem)
}
