// Package validation checks resources without a cluster. The operator and corvid validate share it.
package validation

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a finding stops the operator from acting on a spec.
type Severity string

// The severities.
const (
	// Error refuses the spec.
	Error Severity = "error"
	// Warning lets the spec through.
	Warning Severity = "warning"
)

// Finding is one fault in a resource.
type Finding struct {
	Severity Severity `json:"severity"`
	// Path is the field, such as spec.storage.nodes[0].deviceFilter.
	Path string `json:"path"`
	// Cause says what is wrong.
	Cause string `json:"cause"`
	// Fix says what to do about it.
	Fix string `json:"fix"`
	// Unkept marks a warning of a protection that the field promises and corvid does not give. The spec is applied, and
	// the resource does not become Ready.
	Unkept bool `json:"unkept,omitempty"`
	// NotActedOn marks a warning of a field that has no effect, whatever the rest of the spec says.
	NotActedOn bool `json:"-"`
}

// String gives the path, the cause and the fix on one line.
func (f Finding) String() string { return fmt.Sprintf("%s: %s; %s", f.Path, f.Cause, f.Fix) }

// Findings are the faults of a resource, in a stable order.
type Findings []Finding

// Errors returns the findings that refuse the spec.
func (fs Findings) Errors() Findings { return fs.only(Error) }

// Warnings returns the findings that let the spec through.
func (fs Findings) Warnings() Findings { return fs.only(Warning) }

// Unkept returns the findings that keep the resource from being Ready, though its spec is applied.
func (fs Findings) Unkept() Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return !f.Unkept })
}

// String gives all findings on one line.
func (fs Findings) String() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.String()
	}
	return strings.Join(lines, ". ")
}

func (fs Findings) only(severity Severity) Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return f.Severity != severity })
}

func (fs *Findings) refuse(path, cause, fix string) {
	*fs = append(*fs, Finding{Severity: Error, Path: path, Cause: cause, Fix: fix})
}

func (fs *Findings) warn(path, cause, fix string) {
	*fs = append(*fs, Finding{Severity: Warning, Path: path, Cause: cause, Fix: fix})
}

// unkept is ignored for a field that promises safety. without says what the admin is left with.
func (fs *Findings) unkept(set bool, path, without string) {
	if set {
		finding := unkeptPromise(path, without)
		finding.NotActedOn = true
		*fs = append(*fs, finding)
	}
}

func unkeptPromise(path, without string) Finding {
	return Finding{
		Severity: Warning, Path: path, Cause: "corvid does not act on this field, so " + without,
		Fix: "remove it, and the resource can become Ready", Unkept: true,
	}
}

// ignored warns, if a field is set, that corvid does not act on it. For one that promises safety, use unkept.
func (fs *Findings) ignored(set bool, path string) {
	if set {
		fs.notActedOn(path, "corvid does not act on this field", "remove it, or expect no effect")
	}
}

// notActedOn also gives the field its mark in docs/reference/fields.md.
func (fs *Findings) notActedOn(path, cause, fix string) {
	*fs = append(*fs, Finding{Severity: Warning, Path: path, Cause: cause, Fix: fix, NotActedOn: true})
}

// moot warns, if a field is set, that the rest of the spec leaves it without effect. when says how, as in "without a port".
func (fs *Findings) moot(set bool, path, when string) {
	if set {
		fs.warn(path, "it has no effect "+when, "remove it")
	}
}
