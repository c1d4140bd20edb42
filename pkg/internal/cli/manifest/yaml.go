package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	k8syaml "sigs.k8s.io/yaml"
)

const (
	// maxDepth is far beyond any object of Kubernetes. Indenting a deeper one again would cost its depth squared.
	maxDepth = 100
	// nodeCost is what an alias is charged for each value besides its text, since a value takes memory however short.
	nodeCost = 32
)

func splitYAML(text []byte) ([]value, error) {
	var values []value
	sizes := &expansion{sizes: map[*yaml.Node]int{}}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			return nil, explainSyntax(err, text)
		}
		root := document.Content[0]
		if _, err := sizes.measure(root, 0); err != nil {
			return nil, err
		}
		content, err := asKubectlReads(root)
		if err != nil {
			return nil, fmt.Errorf("the document at line %d: %w", root.Line, err)
		}
		values = append(values, value{content: content, place: place{root}})
	}
}

func explainSyntax(err error, text []byte) error {
	hint := ""
	switch {
	case bytes.Contains(text, []byte("```")):
		hint = "; remove Markdown's ``` lines"
	case bytes.HasPrefix(text, []byte("//")) || bytes.Contains(text, []byte("\n//")):
		hint = "; remove the // comments"
	case bytes.ContainsRune(text, '\u00a0'):
		hint = "; replace the no-break spaces, which come from copying a web page"
	case bytes.Contains(text, []byte("\n\t")):
		hint = "; indent with spaces, not tabs"
	}
	return fmt.Errorf("not valid YAML: %s%s", strings.TrimPrefix(err.Error(), "yaml: "), hint)
}

// asKubectlReads converts with kubectl's own library, for which an unquoted yes or off is a boolean.
func asKubectlReads(root *yaml.Node) (any, error) {
	simplifyStyles(root)
	text, err := yaml.Marshal(root)
	if err != nil {
		return nil, err
	}
	raw, err := k8syaml.YAMLToJSON(text)
	if err != nil {
		return nil, err
	}
	return decodeJSON(raw)
}

// simplifyStyles leaves only the styles that yaml.Marshal writes faithfully. It would turn an empty value
// between braces into text, and change the line breaks and indents of a block of text.
func simplifyStyles(node *yaml.Node) {
	node.Style &^= yaml.FlowStyle
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || strings.Contains(node.Value, "\n") {
		node.Style = node.Style&yaml.TaggedStyle | yaml.DoubleQuotedStyle
	}
	for _, child := range node.Content {
		simplifyStyles(child)
	}
}

// expansion counts what the aliases of one file would expand to, without expanding any.
type expansion struct {
	sizes map[*yaml.Node]int // of the anchors that are complete
	total int
}

// measure returns a node's expanded size. On its way it refuses duplicate keys, and drops comments.
func (e *expansion) measure(node *yaml.Node, depth int) (int, error) {
	node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	if depth > maxDepth {
		return 0, fmt.Errorf("line %d: values nest more than %d deep; check that the file is a manifest", node.Line, maxDepth)
	}
	if node.Kind == yaml.AliasNode {
		size, complete := e.sizes[node.Alias]
		if e.total += size; !complete || e.total > MaxSize {
			return 0, fmt.Errorf("line %d: YAML aliases expand to more than 16 MiB; write the values out, or nest fewer aliases", node.Line)
		}
		return size, nil
	}
	if err := refuseDuplicateKeys(node); err != nil {
		return 0, err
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
	return size, nil
}

func refuseDuplicateKeys(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind != yaml.ScalarNode {
			if key.Kind == yaml.AliasNode {
				continue
			}
			return fmt.Errorf("line %d: a key is itself a map or a list; if the file is a template, render it first", key.Line)
		}
		if first, seen := lines[key.Value]; seen && key.Value != "<<" {
			return fmt.Errorf("line %d: the key %q is also on line %d; keep one, or put --- between two objects", key.Line, key.Value, first)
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
