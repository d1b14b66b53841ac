// Package cli is the command line. Its commands, flags and help are made from the catalog.
package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// Exit statuses.
const (
	succeeded = 0
	failed    = 1
	badInput  = 2
)

// Run carries out a command line, and returns the exit status. Its commands are the catalog's, and those of more topics.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer, more ...op.Topic) int {
	root := rootCommand(append(ops.Topics(), more...))
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return succeeded
	}
	root.PrintErrln(fault.Describe(err, flagNaming(cmd)))
	if fault.Is(err) {
		return badInput
	}
	return failed
}

// flagNaming names an input by its flag. An input that has no flag in this command keeps its ordinary name.
func flagNaming(cmd *cobra.Command) fault.Naming {
	return func(m fault.Mention) string {
		if flag := cmd.Flag(flagName(m.Input)); flag != nil {
			return m.Named("--" + flag.Name)
		}
		return m.String()
	}
}

func rootCommand(topics []op.Topic) *cobra.Command {
	cobra.EnableCaseInsensitive, cobra.EnableCommandSorting = true, false
	root := menu("ludoprobe", "A laboratory for game mechanics: what are the odds, is it fair, and how is it best played?")
	root.Version, root.SilenceErrors, root.SilenceUsage = version.Number, true, true
	root.SetFlagErrorFunc(flagFault)
	for _, topic := range topics {
		parent := root
		if topic.Name != "" {
			parent = menu(topic.Name, topic.Summary)
			parent.Example = indent(topic.Example)
			root.AddCommand(parent)
		}
		for _, operation := range topic.Ops {
			parent.AddCommand(command(operation))
		}
		root.Example += indent(topic.Example) + "\n"
	}
	root.Example = strings.TrimSuffix(root.Example, "\n")
	return root
}

// menu returns a command that only holds others.
func menu(name, summary string) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: summary,
		// A mistyped command must be named before the flags that were meant for it.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		Args:               cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			if len(args) > 0 {
				return fault.Unknown("command", args[0], names)
			}
			cmd.SetOut(cmd.ErrOrStderr())
			return errors.Join(cmd.Help(), fault.Newf("\nname a command: %s", fault.Either(names)))
		},
	}
	// Or in "--json dice 2d6", dice would be taken for the flag's value.
	cmd.Flags().Bool("json", false, "")
	cmd.Flag("json").Hidden = true
	return cmd
}

func flagFault(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	var invalid *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() == "":
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		return fault.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
	case errors.As(err, &unknown):
		return fault.Newf("unknown flag %s; flags start with --, and an argument that starts with - needs a lone -- before it", fault.Quote("-"+unknown.GetSpecifiedShortnames()))
	case errors.As(err, &invalid):
		return fault.Newf("--%s is %s; %v", invalid.GetFlag().Name, fault.Quote(invalid.GetValue()), invalid.Unwrap())
	}
	return usageFault(cmd, err.Error())
}

func usageFault(cmd *cobra.Command, problem string) error {
	return fault.Newf("%s\nusage: %s\nsee %q", problem, cmd.UseLine(), cmd.CommandPath()+" --help")
}

func indent(lines string) string {
	return "  " + strings.ReplaceAll(lines, "\n", "\n  ")
}
