package session

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Console is a command's streams. Results go to out; progress and questions go to ErrOut.
type Console struct {
	In          io.Reader
	Out, ErrOut io.Writer
}

func NewConsole(cmd *cobra.Command) *Console {
	return &Console{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), ErrOut: cmd.ErrOrStderr()}
}

// Say prints a line of the result. There is nobody to tell if that fails.
func (c *Console) Say(format string, args ...any) { _, _ = fmt.Fprintf(c.Out, format+"\n", args...) }

// Note prints a line of progress.
func (c *Console) Note(format string, args ...any) {
	_, _ = fmt.Fprintf(c.ErrOut, format+"\n", args...)
}

// Table prints rows in columns. The first row is the header.
func (c *Console) Table(rows [][]string) {
	columns := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, strings.Join(sliceutil.Map(row, OneLine), "\t"))
	}
	_ = columns.Flush()
}

type Colour string

const (
	Red    Colour = "31"
	Green  Colour = "32"
	Yellow Colour = "33"
)

// Paint colours text on a terminal, unless NO_COLOR is set.
func (c *Console) Paint(shade Colour, text string) string {
	if !IsTerminal(c.Out) || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + string(shade) + "m" + text + "\x1b[0m"
}

// IsTerminal reports whether a person watches the stream.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// OutputFormat is the flag -o.
type OutputFormat string

func (f *OutputFormat) String() string { return string(*f) }

func (f *OutputFormat) Type() string { return "format" }

func (f *OutputFormat) Set(value string) error {
	if value != "json" && value != "yaml" {
		return errors.New("use json or yaml")
	}
	*f = OutputFormat(value)
	return nil
}

func (f *OutputFormat) AddTo(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Print json or yaml instead of text")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output",
		cobra.FixedCompletions([]string{"json", "yaml"}, cobra.ShellCompDirectiveNoFileComp)))
}

// Show prints a result in the chosen format, or calls asText if none was chosen.
func Show[T any](c *Console, format OutputFormat, result T, asText func()) error {
	if format == "" {
		asText()
		return nil
	}
	encoded, err := json.MarshalIndent(result, "", "  ")
	if err == nil && format == "yaml" {
		encoded, err = yaml.JSONToYAML(encoded)
	}
	if err == nil {
		_, err = fmt.Fprintln(c.Out, strings.TrimSuffix(string(encoded), "\n"))
	}
	return err
}

// Consent is the flags of a command that can destroy something.
type Consent struct{ DryRun, Yes bool }

func (f *Consent) AddTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.DryRun, "dry-run", false, "Say what would be done, and change nothing")
	cmd.Flags().BoolVar(&f.Yes, "yes", false, "Do not ask for confirmation")
}

// Confirm lists the steps and has the user type name. It reports false, with no error, only for a dry run.
func (c *Console) Confirm(ctx context.Context, flags Consent, name string, steps ...string) (bool, error) {
	if flags.DryRun {
		c.Say("This would:\n  - %s\nDry run: nothing was changed.", strings.Join(steps, "\n  - "))
		return false, nil
	}
	c.Say("This will:\n  - %s", strings.Join(steps, "\n  - "))
	if flags.Yes {
		return true, nil
	}
	c.Note("Type %q to go on:", name)
	typed := make(chan string, 1)
	go func() {
		// A last line without a newline counts, and a failed read matches no name.
		line, _ := bufio.NewReader(c.In).ReadString('\n')
		typed <- strings.TrimSpace(line)
	}()
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case line := <-typed:
		if line == "" || line != name {
			return false, fmt.Errorf("not confirmed, so nothing was changed; type %q, or pass --yes", name)
		}
		return true, nil
	}
}

const pollInterval = 500 * time.Millisecond

// Follow calls check until it is done, and prints each new state. Failures of the API server that may pass
// are states too. After timeout, which 0 turns off, the error names the last state.
func (c *Console) Follow(ctx context.Context, timeout time.Duration,
	check func(context.Context) (state string, done bool, err error)) error {
	limited, began, last := ctx, time.Now(), ""
	if timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	for limited.Err() == nil {
		state, done, err := check(limited)
		switch {
		case err == nil && done:
			return nil
		case err != nil && limited.Err() != nil:
			continue
		case err != nil && !MayPass(err):
			return err
		case err != nil:
			state = Explain(err)
		}
		if state = OneLine(state); state != last && state != "" {
			last = state
			c.Note("[%4.0fs] %s", time.Since(began).Seconds(), state)
		}
		select {
		case <-limited.Done():
		case <-time.After(pollInterval):
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("timed out after %s: %s", timeout, cmp.Or(last, "no progress was seen"))
}

// PrintSection cuts a long list, unless all is set.
func (c *Console) PrintSection(title string, all bool, lines []string) {
	const mostLines = 10
	if len(lines) > 0 {
		c.Say("\n%s:", title)
	}
	for i, line := range lines {
		if i == mostLines && !all {
			c.Say("  (%d more with --all)", len(lines)-i)
			return
		}
		c.Say("  %s", OneLine(line))
	}
}
