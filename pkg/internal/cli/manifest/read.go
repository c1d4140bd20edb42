// Package manifest reads Kubernetes manifests as people save them, and checks them with no cluster.
package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	k8sjson "sigs.k8s.io/json"
)

// MaxSize is the largest file that is read, and the most that its aliases may expand to.
const MaxSize = 16 << 20

// Read returns the objects of one file: YAML documents or JSON values, with each List replaced by its items.
// An error means that the file as a whole cannot be read. A fault in one object is among its findings.
func Read(file string, r io.Reader) ([]*Document, error) {
	var values []value
	text, err := ReadText(r, MaxSize)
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

// ReadText returns UTF-8 with no byte-order mark and with Unix's line ends. Windows PowerShell saves a command's output as UTF-16.
func ReadText(r io.Reader, maxSize int) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(maxSize)+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxSize {
		return nil, fmt.Errorf("the file is larger than %d MiB; check that it is the right one", maxSize>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return nil, errors.New("the file is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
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
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), len(text)); ; {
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
		object, _, _ := unstructured.UnstructuredJSONScheme.Decode(document.Raw, nil, nil) // what it refuses gets findings later
		if list, ok := object.(*unstructured.UnstructuredList); ok {
			content = list.UnstructuredContent()
		}
		values = append(values, value{content: content})
	}
	for i := 0; i < len(values) && len(places) == len(values); i++ {
		values[i].place = places[i]
	}
	return values, nil
}

// explainSyntax prefers locate's error to the decoder's, whose lines count from the start of each document.
func explainSyntax(text []byte, err, located error) error {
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
