package manifest

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"
)

const (
	// maxDepth is far beyond any object of Kubernetes.
	maxDepth = 100
	// nodeCost is what an alias is charged for each value besides its text, since a value takes memory however short.
	nodeCost = 32
)

var errExpansion = fmt.Errorf("YAML aliases expand to more than %d MiB; write the values out, or nest fewer aliases", maxExpansion>>20)

// locate finds where each YAML document that is not empty stands, and refuses what must not be expanded.
// Bad syntax is for kubectl's decoder to judge, since the text may be JSON.
func locate(text []byte) (places []place, syntaxErr, refusal error) {
	if isJSON(text) {
		return nil, nil, nil
	}
	e := &expansion{sizes: map[*yaml.Node]int{}}
	for documents := k8syaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(text))); ; {
		document, err := documents.Read()
		if err != nil {
			return places, syntaxErr, nil
		}
		var parsed yaml.Node
		if err := yaml.Unmarshal(document, &parsed); err != nil && syntaxErr == nil {
			syntaxErr = cmp.Or(yaml.Unmarshal(append(bytes.Repeat([]byte("\n"), e.linesBefore), document...), &parsed), err)
		} else if err == nil && len(parsed.Content) > 0 && parsed.Content[0].Tag != "!!null" {
			if _, err := e.measure(parsed.Content[0], 0); err != nil {
				return nil, nil, err
			}
			places = append(places, place{parsed.Content[0]})
		}
		e.linesBefore += bytes.Count(document, []byte("\n")) + 1 // with the separator
	}
}

// expansion counts what the aliases of one file would expand to, without expanding any.
type expansion struct {
	sizes map[*yaml.Node]int // of the anchors that are complete
	total int
	// linesBefore come before the document that is being measured.
	linesBefore int
}

// measure returns a node's expanded size. On its way it refuses duplicate keys, and makes lines count from the file's start.
func (e *expansion) measure(node *yaml.Node, depth int) (int, error) {
	node.Line += e.linesBefore
	if depth > maxDepth {
		return 0, fmt.Errorf("line %d: values nest more than %d deep; check that the file is a manifest", node.Line, maxDepth)
	}
	if node.Kind == yaml.AliasNode {
		size, complete := e.sizes[node.Alias]
		if e.total += size; !complete || e.total > maxExpansion {
			return 0, fmt.Errorf("line %d: %w", node.Line, errExpansion)
		}
		return size, nil
	}
	size := nodeCost + len(node.Value)
	for _, child := range node.Content {
		childSize, err := e.measure(child, depth+1)
		if err != nil {
			return 0, err
		}
		size += childSize
	}
	if node.Anchor != "" {
		e.sizes[node] = size
	}
	return size, refuseDuplicateKeys(node)
}

func refuseDuplicateKeys(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind == yaml.AliasNode {
			continue
		}
		if key.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: a key is itself a map or a list; if the file is a template, render it first", key.Line)
		}
		if first, seen := lines[key.Value]; seen && key.Value != "<<" {
			return fmt.Errorf("line %d: the key %q is also on line %d; keep one, or put --- between two objects",
				key.Line, key.Value, first)
		}
		lines[key.Value] = key.Line
	}
	return nil
}

// place is where a value stands in a YAML file. For JSON it is unknown, and all its lines are 0.
type place struct{ node *yaml.Node }

// find follows a path such as spec.nodes[0].name as far as the file has it, and returns the line that it reached.
func (p place) find(path string) (place, int) {
	if p.node == nil {
		return p, 0
	}
	node, line := p.node, p.node.Line
	for path != "" {
		key, child, rest := step(node, path)
		if child == nil {
			break
		}
		node, line, path = child, key.Line, strings.TrimPrefix(rest, ".")
	}
	return place{node}, line
}

func step(node *yaml.Node, path string) (key, child *yaml.Node, rest string) {
	switch node.Kind {
	case yaml.AliasNode:
		return step(node.Alias, path)
	case yaml.SequenceNode:
		index, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], node.Content[i], rest
		}
	case yaml.MappingNode:
		// A key may hold dots, so the longest that fits is the one meant.
		for i := 0; i < len(node.Content); i += 2 {
			name := node.Content[i].Value
			after, fits := strings.CutPrefix(path, name)
			if fits && name != "" && (after == "" || after[0] == '.' || after[0] == '[') && (key == nil || len(name) > len(key.Value)) {
				key, child, rest = node.Content[i], node.Content[i+1], after
			}
		}
	}
	return key, child, rest
}
