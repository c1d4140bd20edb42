package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/cli"
)

func commands(p *page) error {
	root := cli.NewCommand()
	all := leafCommands(root)
	p.line("# Commands\n")
	p.line("Every command takes kubectl's flags, such as `--kubeconfig`, `--context` and `-n`. " +
		"See [the corvid command](../cli.md) for what they share.\n")
	p.line("| Command | What it does |\n|---|---|")
	for _, command := range all {
		p.line("| [`%s`](#%s) | %s |", command.CommandPath(), strings.ReplaceAll(command.CommandPath(), " ", "-"), cell(command.Short))
	}
	for _, command := range all {
		p.line("\n## %s\n", command.CommandPath())
		if command.Long != "" {
			p.line("%s\n", strings.ReplaceAll(strings.TrimSpace(command.Long), "<", "&lt;"))
		} else {
			p.line("%s.\n", command.Short)
		}
		p.line("```\n%s", command.UseLine())
		if flags := command.LocalNonPersistentFlags().FlagUsages(); flags != "" {
			p.line("\n%s", strings.TrimRight(flags, "\n"))
		}
		if command.Example != "" {
			p.line("\nExamples:\n%s", command.Example)
		}
		p.line("```")
	}
	return nil
}

// leafCommands leaves out the commands that only group others.
func leafCommands(parent *cobra.Command) []*cobra.Command {
	var found []*cobra.Command
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		if !command.HasSubCommands() || command.LocalNonPersistentFlags().HasFlags() {
			found = append(found, command)
		}
		found = append(found, leafCommands(command)...)
	}
	return found
}
