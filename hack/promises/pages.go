package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The pages stand for the code: "make check-generated" and the settings' own test hold them to it.

var (
	flagLine = regexp.MustCompile(`^ +(-\w, )?(--[\w-]+)( \w+)?  `)
	codeWord = regexp.MustCompile("`(\\w+)`")
)

func commandsAndFlags(root string) (promises []string, err error) {
	text, err := os.ReadFile(filepath.Join(root, "docs/reference/commands.md"))
	var command string
	for line := range strings.Lines(string(text)) {
		if name, isHeading := strings.CutPrefix(strings.TrimSpace(line), "## "); isHeading {
			command = "command " + name
			promises = append(promises, command)
		} else if flag := flagLine.FindStringSubmatch(line); flag != nil {
			promises = append(promises, command+" "+flag[2]+flag[3])
			if flag[1] != "" {
				promises = append(promises, command+" "+flag[1]+flag[2])
			}
		}
	}
	return promises, err
}

func reasons(root string) ([]string, error)  { return firstColumn(root, "reason") }
func settings(root string) ([]string, error) { return firstColumn(root, "setting") }

// firstColumn lists the names with which the rows of a page's tables begin.
func firstColumn(root, what string) (promises []string, err error) {
	text, err := os.ReadFile(filepath.Join(root, "docs/reference", what+"s.md"))
	for line := range strings.Lines(string(text)) {
		if row, inTable := strings.CutPrefix(line, "| "); inTable {
			cell, _, _ := strings.Cut(row, "|")
			for _, name := range codeWord.FindAllStringSubmatch(cell, -1) {
				promises = append(promises, what+" "+name[1])
			}
		}
	}
	return promises, err
}
