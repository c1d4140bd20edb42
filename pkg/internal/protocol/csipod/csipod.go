// Package csipod is what the agent tells the operator about an image of ceph-csi.
package csipod

import (
	"errors"
	"regexp"
)

// Program is the driver, on the image's PATH.
const Program = "cephcsi"

// ImageReport is what the driver says of itself. A build from a branch has a version such as "canary", so go by the flags.
type ImageReport struct {
	Format  int      `json:"format"`
	Version string   `json:"version"`
	Flags   []string `json:"flags"`
}

var (
	versionLine = regexp.MustCompile(`(?mi)^cephcsi version:[ \t]*(\S{0,40})`)
	flagLine    = regexp.MustCompile(`(?m)^ {2,6}--?([A-Za-z][\w-]*)`)
)

// Describe reads what the driver prints for --version and for --help.
func Describe(version, usage string) (ImageReport, error) {
	report := ImageReport{Format: 1}
	found := versionLine.FindStringSubmatch(version)
	for _, line := range flagLine.FindAllStringSubmatch(usage, -1) {
		report.Flags = append(report.Flags, line[1])
	}
	if found == nil || len(report.Flags) == 0 {
		return report, errors.New(Program + " names no version or no flags")
	}
	report.Version = found[1]
	return report, nil
}
