// Package manual has only tests. They keep the manual's links whole.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repo = "../.."

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // without a colon, so not a URL
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func glob(t *testing.T, patterns ...string) (pages []string) {
	for _, pattern := range patterns {
		found, err := filepath.Glob(filepath.Join(repo, pattern))
		if err != nil || len(found) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		pages = append(pages, found...)
	}
	return pages
}

func prose(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}

type target struct{ file, anchor string }

func linksOf(t *testing.T, page string) (targets []target) {
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
		file, anchor, _ := strings.Cut(match[1], "#")
		if file == "" {
			file = filepath.Base(page)
		}
		targets = append(targets, target{filepath.Join(filepath.Dir(page), file), anchor})
	}
	return targets
}

// anchorsOf names the headings as GitHub does.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range glob(t, "*.md", "docs/*.md", "docs/reference/*.md") {
		for _, to := range linksOf(t, page) {
			if _, err := os.Stat(to.file); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if to.anchor != "" && !slices.Contains(anchorsOf(t, to.file), to.anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, to.file, to.anchor)
			}
		}
	}
}

func TestTheIndexesListEveryPage(t *testing.T) {
	for _, index := range glob(t, "README.md", "docs/README.md") {
		listed := linksOf(t, index)
		for _, page := range glob(t, "docs/*.md", "docs/reference/*.md") {
			if page != index && !slices.ContainsFunc(listed, func(to target) bool { return to.file == page }) {
				t.Errorf("%s has no link to %s", index, page)
			}
		}
	}
}
