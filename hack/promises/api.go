package main

import (
	"fmt"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

// apiBreaks lists the changes to pkg/apis and pkg/client that would stop a user's program from compiling.
func apiBreaks(release, checkout string) (breaks []string, err error) {
	before, err := loadAPI(release)
	if err != nil {
		return nil, err
	}
	after, err := loadAPI(checkout)
	if err != nil {
		return nil, err
	}
	for _, change := range apidiff.ModuleChanges(before, after).Changes {
		// A new kind adds a method to the generated interfaces, which programs call and do not implement.
		newKind := strings.HasPrefix(change.Message, "./pkg/client/") && strings.HasSuffix(change.Message, ": added")
		if !change.Compatible && !newKind {
			breaks = append(breaks, "go "+change.Message)
		}
	}
	return breaks, nil
}

func loadAPI(root string) (*apidiff.Module, error) {
	config := &packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}
	loaded, err := packages.Load(config, "./pkg/apis/...", "./pkg/client/...")
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		return nil, fmt.Errorf("the Go API in %s does not load", root)
	}
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, p := range loaded {
		module.Packages = append(module.Packages, p.Types)
	}
	return module, nil
}
