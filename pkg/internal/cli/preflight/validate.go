// Package preflight has the commands that check manifests before they are applied: validate and plan.
package preflight

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

// ValidationResult is what validate prints.
type ValidationResult struct {
	// Checked counts the objects of corvid's kinds and StorageClasses, and Skipped all others.
	Checked  int           `json:"checked"`
	Skipped  int           `json:"skipped"`
	Errors   int           `json:"errors"`
	Warnings int           `json:"warnings"`
	Findings []fileFinding `json:"findings"`
}

// fileFinding is a finding with the place where it was made.
type fileFinding struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	validation.Finding
}

func ValidateCommand() *cobra.Command {
	var files []string
	var format session.OutputFormat
	cmd := &cobra.Command{
		Use:   "validate -f FILE",
		Short: "Check manifests, with no cluster",
		Long: "Check manifests against the schema and the operator's own rules, with no cluster.\n" +
			"Each finding gives the field, the cause and the fix. The exit code is 1 if there is an error, and 0 for warnings alone.\n" +
			"A file may be YAML or JSON, with several objects of any kinds. All files are checked together, as if applied together.",
		Example: "  corvid validate -f cluster.yaml -f pools.yaml\n  kubectl get cephclusters -A -o json | corvid validate -f -",
		Args:    filesByFlagOnly,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c := session.NewConsole(cmd)
			documents, err := readManifests(c, files)
			if err != nil {
				return err
			}
			manifest.Check(documents)
			result := summarise(documents)
			if err := session.Show(c, format, result, func() { printValidation(c, result) }); err != nil || result.Errors == 0 {
				return err
			}
			return session.ExitCode(1)
		},
	}
	addFileFlag(cmd, &files)
	format.AddTo(cmd)
	return cmd
}

func addFileFlag(cmd *cobra.Command, files *[]string) {
	cmd.Flags().StringArrayVarP(files, "filename", "f", nil, "A manifest, a directory of them, or - for standard input; may be repeated")
}

func filesByFlagOnly(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("each file needs a flag of its own: -f %s", args[0])
	}
	if !cmd.Flags().Changed("filename") {
		return errors.New("name a manifest with -f FILE, or standard input with -f -")
	}
	return nil
}

func readManifests(c *session.Console, names []string) ([]*manifest.Document, error) {
	var documents []*manifest.Document
	for _, name := range names {
		files, err := manifestsIn(name)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			found, err := readManifest(c, file)
			if err != nil {
				return nil, err
			}
			documents = append(documents, found...)
		}
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("there are no objects in -f %s", strings.Join(names, " -f "))
	}
	return documents, nil
}

// manifestsIn lists a directory's manifests as kubectl does. Any other name stands for itself.
func manifestsIn(name string) ([]string, error) {
	if info, err := os.Stat(name); name == "-" || err != nil || !info.IsDir() {
		return []string{name}, nil
	}
	entries, err := os.ReadDir(name)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			files = append(files, filepath.Join(name, entry.Name()))
		}
	}
	return files, err
}

func readManifest(c *session.Console, name string) ([]*manifest.Document, error) {
	if name == "-" {
		return manifest.Read("standard input", c.In)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return manifest.Read(name, file)
}

func summarise(documents []*manifest.Document) ValidationResult {
	result := ValidationResult{Findings: []fileFinding{}}
	for _, d := range documents {
		if d.Object == nil && len(d.Findings) == 0 {
			result.Skipped++
			continue
		}
		result.Checked++
		result.Errors += len(d.Findings.Errors())
		result.Warnings += len(d.Findings.Warnings())
		first := len(result.Findings)
		for _, finding := range d.Findings {
			result.Findings = append(result.Findings, fileFinding{d.File, d.Line(finding.Path), d.Kind, d.Namespace, d.Name, finding})
		}
		slices.SortStableFunc(result.Findings[first:], func(a, b fileFinding) int { return cmp.Compare(a.Line, b.Line) })
	}
	return result
}

func printValidation(c *session.Console, result ValidationResult) {
	printFindings(c, result.Findings)
	summary := fmt.Sprintf("Checked %s: %s, %s.", session.Count(result.Checked, "object"), session.Count(result.Errors, "error"), session.Count(result.Warnings, "warning"))
	if result.Skipped > 0 {
		summary += fmt.Sprintf(" Skipped %d of other kinds.", result.Skipped)
	}
	c.Say("%s", summary)
}

func printFindings(c *session.Console, findings []fileFinding) {
	for _, f := range findings {
		place, shade := f.File, session.Yellow
		if f.Line > 0 {
			place = fmt.Sprintf("%s:%d", f.File, f.Line)
		}
		if f.Severity == validation.Error {
			shade = session.Red
		}
		object := cmp.Or(session.OneLine(f.Kind+" "+path.Join(f.Namespace, f.Name)), "object")
		c.Say("%s: %s: %s: %s", session.OneLine(place), c.Paint(shade, string(f.Severity)), object, session.OneLine(f.String()))
	}
}
