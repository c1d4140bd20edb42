package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const reasonsRoot = "pkg/internal"

type reason struct{ value, meaning string }

func reasons(p *page) error {
	byPart := map[string][]reason{}
	err := filepath.WalkDir(reasonsRoot, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if found := reasonsIn(file); len(found) > 0 {
			part := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), reasonsRoot+"/")
			if part == "pass" {
				part = "any part"
			}
			byPart[part] = append(byPart[part], found...)
		}
		return nil
	})
	p.line("# Reasons\n")
	p.line("The `reason` of a condition, a warning, a skipped disk or an Event, by the part of corvid that gives it.")
	p.line("Programs may rely on these words. The `message` beside one names the object, the cause and the next step.")
	for _, part := range slices.Sorted(maps.Keys(byPart)) {
		p.line("\n## %s\n\n| Reason | Meaning |\n|---|---|", part)
		slices.SortStableFunc(byPart[part], func(a, b reason) int { return cmp.Compare(a.value, b.value) })
		for _, r := range byPart[part] {
			if r.meaning == "" {
				fmt.Fprintf(os.Stderr, "%s: reason %s has no comment\n", part, r.value)
			}
			p.line("| `%s` | %s |", r.value, cell(r.meaning))
		}
	}
	return err
}

// reasonsIn finds the constants of type pass.Reason, each with its doc or line comment.
func reasonsIn(file *ast.File) []reason {
	var found []reason
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			constant := spec.(*ast.ValueSpec)
			if constant.Type == nil || len(constant.Values) != 1 ||
				strings.TrimPrefix(types.ExprString(constant.Type), "pass.") != "Reason" {
				continue
			}
			comment := cmp.Or(constant.Doc, constant.Comment)
			if len(group.Specs) == 1 {
				comment = cmp.Or(comment, group.Doc)
			}
			if value, err := strconv.Unquote(types.ExprString(constant.Values[0])); err == nil {
				found = append(found, reason{value, sentence(constant.Names[0].Name, comment.Text())})
			}
		}
	}
	return found
}
