// Package preflight has the commands that check manifests before they are applied: validate and plan.
package preflight

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/resource"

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
	var files resource.FilenameOptions
	var format session.OutputFormat
	cmd := &cobra.Command{
		Use:   "validate -f FILE",
		Short: "Check manifests, with no cluster",
		Long: "Check manifests against the schema and the operator's own rules, with no cluster.\n" +
			"Each finding gives the field, the cause and the fix. The exit code is 1 if there is an error, and 0 for warnings alone.\n" +
			"A file may be YAML or JSON, with several objects of any kinds. All files are checked together, as if applied together,\n" +
			"unless a directory defines one object twice: its files are then taken for alternatives.",
		Example: "  corvid validate -f cluster.yaml -f pools.yaml\n  kubectl get cephclusters -A -o json | corvid validate -f -",
		Args:    filesByFlagOnly,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c := session.NewConsole(cmd)
			documents, err := readDocuments(cmd, files)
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
	addFileFlags(cmd, &files)
	format.AddTo(cmd)
	return cmd
}

func readDocuments(cmd *cobra.Command, files resource.FilenameOptions) ([]*manifest.Document, error) {
	return session.Interruptibly(cmd.Context(), func() ([]*manifest.Document, error) { return manifest.ReadAll(files, cmd.InOrStdin()) })
}

func addFileFlags(cmd *cobra.Command, files *resource.FilenameOptions) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&files.Filenames, "filename", "f", nil,
		"A manifest, a directory of them, or - for standard input; may be repeated")
	flags.BoolVarP(&files.Recursive, "recursive", "R", false, "Read the directories below those of -f too")
	flags.StringVarP(&files.Kustomize, "kustomize", "k", "", "A kustomization's directory, which may use only local files")
}

func filesByFlagOnly(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("each file needs a flag of its own: -f %s", args[0])
	}
	if !cmd.Flags().Changed("filename") && !cmd.Flags().Changed("kustomize") {
		return errors.New("name a manifest with -f FILE, standard input with -f -, or a kustomization with -k DIR")
	}
	return nil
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
	summary := fmt.Sprintf("Checked %s: %s, %s.",
		english.Plural(result.Checked, "object", ""),
		english.Plural(result.Errors, "error", ""), english.Plural(result.Warnings, "warning", ""))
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
