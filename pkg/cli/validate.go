package cli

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
)

// validationResult is what validate prints.
type validationResult struct {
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

func validateCommand() *cobra.Command {
	var files []string
	var format outputFormat
	cmd := &cobra.Command{
		Use:   "validate -f FILE",
		Short: "Check manifests, with no cluster",
		Long: "Check manifests against the schema and the operator's own rules, with no cluster.\n" +
			"Each finding gives the field, the cause and the fix. The exit code is 1 if there is an error, and 0 for warnings alone.\n" +
			"A file may be YAML or JSON, with several objects of any kinds. All files are checked together, as if applied together.",
		Example: "  corvid validate -f cluster.yaml -f pools.yaml\n  kubectl get cephclusters -A -o json | corvid validate -f -",
		Args:    filesByFlagOnly,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c := newConsole(cmd)
			documents, err := c.readManifests(files)
			if err != nil {
				return err
			}
			manifest.Check(documents)
			result := summarise(documents)
			if err := show(c, format, result, func() { c.printValidation(result) }); err != nil || result.Errors == 0 {
				return err
			}
			return exitCode(1)
		},
	}
	addFileFlag(cmd, &files)
	format.addTo(cmd)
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

func (c *console) readManifests(names []string) ([]*manifest.Document, error) {
	var documents []*manifest.Document
	for _, name := range names {
		files, err := manifestsIn(name)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			found, err := c.readManifest(file)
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

func (c *console) readManifest(name string) ([]*manifest.Document, error) {
	if name == "-" {
		return manifest.Read("standard input", c.in)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return manifest.Read(name, file)
}

func summarise(documents []*manifest.Document) validationResult {
	result := validationResult{Findings: []fileFinding{}}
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

func (c *console) printValidation(result validationResult) {
	c.printFindings(result.Findings)
	summary := fmt.Sprintf("Checked %s: %s, %s.", count(result.Checked, "object"), count(result.Errors, "error"), count(result.Warnings, "warning"))
	if result.Skipped > 0 {
		summary += fmt.Sprintf(" Skipped %d of other kinds.", result.Skipped)
	}
	c.say("%s", summary)
}

func (c *console) printFindings(findings []fileFinding) {
	for _, f := range findings {
		place, shade := f.File, yellow
		if f.Line > 0 {
			place = fmt.Sprintf("%s:%d", f.File, f.Line)
		}
		if f.Severity == validation.Error {
			shade = red
		}
		object := cmp.Or(oneLine(f.Kind+" "+path.Join(f.Namespace, f.Name)), "object")
		c.say("%s: %s: %s: %s", oneLine(place), c.paint(shade, string(f.Severity)), object, oneLine(f.String()))
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
