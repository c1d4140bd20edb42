// Package manifest reads Kubernetes manifests as people save them, and checks them with no cluster.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	k8sjson "sigs.k8s.io/json"
)

// MaxSize is the largest file that is read, and the most that its aliases may expand to.
const MaxSize = 16 << 20

// Read returns the objects of one file: YAML documents or JSON values, with each List replaced by its items.
// An error means that the file as a whole cannot be read. A fault in one object is among its findings.
func Read(file string, r io.Reader) ([]*Document, error) {
	documents, err := read(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, document := range documents {
		document.File = file
	}
	return documents, nil
}

func read(r io.Reader) ([]*Document, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	values, err := split(text)
	if err != nil {
		return nil, err
	}
	var documents []*Document
	for _, v := range values {
		found, err := documentsOf(v)
		if err != nil {
			return nil, err
		}
		documents = append(documents, found...)
	}
	return documents, nil
}

// readText returns UTF-8 with no byte-order mark. Windows PowerShell saves kubectl's output as UTF-16.
func readText(r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSize {
		return nil, errors.New("the file is larger than 16 MiB; check that it is a manifest, or split it")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return nil, errors.New("the file is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
	}
	// Files that were joined with cat keep a mark at the start of each.
	return bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n")), nil
}

// value is one top-level value of a file, as encoding/json would decode it.
type value struct {
	content any
	place   place
}

func split(text []byte) ([]value, error) {
	if trimmed := bytes.TrimSpace(text); len(trimmed) == 0 || trimmed[0] != '{' && trimmed[0] != '[' {
		return splitYAML(text)
	}
	values, err := splitJSON(text)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		// YAML may start with a bracket too.
		if values, yamlErr := splitYAML(text); yamlErr == nil {
			return values, nil
		}
	}
	return values, err
}

func splitJSON(text []byte) ([]value, error) {
	var values []value
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: not valid JSON: %w", 1+bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n")), err)
		}
		if err != nil {
			return nil, fmt.Errorf("the JSON ends early: %w", err)
		}
		content, err := decodeJSON(raw)
		if err != nil {
			return nil, err
		}
		values = append(values, value{content: content})
	}
}

func decodeJSON(raw []byte) (content any, err error) {
	duplicates, err := k8sjson.UnmarshalStrict(raw, &content, k8sjson.DisallowDuplicateFields)
	if err == nil && len(duplicates) > 0 {
		err = fmt.Errorf("%w; keep one of the two", duplicates[0])
	}
	return content, err
}
