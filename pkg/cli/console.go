package cli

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
)

// console is a command's streams. Results go to out; progress and questions go to errOut.
type console struct {
	in          io.Reader
	out, errOut io.Writer
}

func newConsole(cmd *cobra.Command) *console {
	return &console{in: cmd.InOrStdin(), out: cmd.OutOrStdout(), errOut: cmd.ErrOrStderr()}
}

// say prints a line of the result. There is nobody to tell if that fails.
func (c *console) say(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format+"\n", args...) }

// note prints a line of progress.
func (c *console) note(format string, args ...any) {
	_, _ = fmt.Fprintf(c.errOut, format+"\n", args...)
}

// table prints rows in columns. The first row is the header.
func (c *console) table(rows [][]string) {
	columns := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = oneLine(cell)
		}
		_, _ = fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush()
}

type colour string

const (
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
)

// paint colours text on a terminal, unless NO_COLOR is set.
func (c *console) paint(shade colour, text string) string {
	if !isTerminal(c.out) || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + string(shade) + "m" + text + "\x1b[0m"
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// outputFormat is the flag -o.
type outputFormat string

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "format" }

func (f *outputFormat) Set(value string) error {
	if value != "json" && value != "yaml" {
		return errors.New("use json or yaml")
	}
	*f = outputFormat(value)
	return nil
}

func (f *outputFormat) addTo(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Print json or yaml instead of text")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"json", "yaml"}, cobra.ShellCompDirectiveNoFileComp)))
}

// show prints a result in the chosen format, or calls asText if none was chosen.
func show[T any](c *console, format outputFormat, result T, asText func()) error {
	if format == "" {
		asText()
		return nil
	}
	encoded, err := json.MarshalIndent(result, "", "  ")
	if err == nil && format == "yaml" {
		encoded, err = yaml.JSONToYAML(encoded)
	}
	if err == nil {
		_, err = fmt.Fprintln(c.out, strings.TrimSuffix(string(encoded), "\n"))
	}
	return err
}

// consent is the flags of a command that can destroy something.
type consent struct{ dryRun, yes bool }

func (f *consent) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "Say what would be done, and change nothing")
	cmd.Flags().BoolVar(&f.yes, "yes", false, "Do not ask for confirmation")
}

// confirm lists the steps and has the user type name. It reports false, with no error, only for a dry run.
func (c *console) confirm(ctx context.Context, flags consent, name string, steps ...string) (bool, error) {
	if flags.dryRun {
		c.say("This would:\n  - %s\nDry run: nothing was changed.", strings.Join(steps, "\n  - "))
		return false, nil
	}
	c.say("This will:\n  - %s", strings.Join(steps, "\n  - "))
	if flags.yes {
		return true, nil
	}
	c.note("Type %q to go on:", name)
	typed := make(chan string, 1)
	go func() {
		// A last line without a newline counts, and a failed read matches no name.
		line, _ := bufio.NewReader(c.in).ReadString('\n')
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

// follow calls check until it is done, and prints each new state. Failures of the API server that may pass
// are states too. After timeout, which 0 turns off, the error names the last state.
func (c *console) follow(ctx context.Context, timeout time.Duration, check func(context.Context) (state string, done bool, err error)) error {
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
		case err != nil && !mayPass(err):
			return err
		case err != nil:
			state = explain(err)
		}
		if state = oneLine(state); state != last && state != "" {
			last = state
			c.note("[%4.0fs] %s", time.Since(began).Seconds(), state)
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
