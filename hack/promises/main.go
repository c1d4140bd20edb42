// Command promises fails if the checkout has lost something that the last release promised its users: a part of the Go
// API, a field of a CRD, or a command, flag, reason or setting of the reference pages.
//
//	go run ./hack/promises RELEASE_DIR
//
// A break that users gain from goes in hack/promises/broken.txt, and its upgrade step in CHANGELOG.md.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

//go:embed broken.txt
var brokenOnPurpose string

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("name the directory that holds the last release")
	}
	broken, err := apiBreaks(args[0], ".")
	if err != nil {
		return err
	}
	lost, err := lostPromises(args[0], ".")
	if err != nil {
		return err
	}
	broken = slices.DeleteFunc(append(broken, lost...), func(promise string) bool {
		return slices.Contains(strings.Split(brokenOnPurpose, "\n"), promise)
	})
	if len(broken) > 0 {
		return fmt.Errorf("these promises of the last release are broken:\n%s", strings.Join(broken, "\n"))
	}
	return nil
}

// lostPromises lists what the release's CRDs and pages show and the checkout's do not.
func lostPromises(release, checkout string) (lost []string, err error) {
	for _, read := range []func(root string) ([]string, error){crdFields, commandsAndFlags, reasons, settings} {
		before, beforeErr := read(release)
		after, afterErr := read(checkout)
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return nil, err
		}
		if len(before) == 0 {
			return nil, fmt.Errorf("a CRD or a reference page in %s shows nothing: has its form changed?", release)
		}
		slices.Sort(after)
		for _, promise := range before {
			if _, kept := slices.BinarySearch(after, promise); !kept {
				lost = append(lost, promise)
			}
		}
	}
	slices.Sort(lost)
	return slices.Compact(lost), nil
}
