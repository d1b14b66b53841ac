package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	mostWorkers = 4096
	// grace is how long an operation has to wind up after Ctrl-C.
	grace = 700 * time.Millisecond
)

// An invocation is one operation with what the command line says about it.
type invocation struct {
	about op.About
	call  op.Call

	json    bool
	workers *int
	kernel  string
	outs    []string
	batch   batchInput
}

func command(operation op.Op) *cobra.Command {
	in := &invocation{about: operation.About, call: operation.NewCall(), kernel: "auto"}
	cmd := &cobra.Command{
		Use:     strings.Join(append([]string{operation.Name}, argumentNames(in.call.Inputs)...), " "),
		Short:   operation.Summary,
		Long:    strings.TrimSpace(operation.Summary + ".\n\n" + operation.Help),
		Example: indent(operation.Example),
		RunE:    in.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addInputs(flags, in.call.Inputs)
	if help := operation.Output.Help; help != "" {
		addFlag(flags, "out", help, &in.outs)
	}
	if !operation.Service {
		addFlag(flags, "json", "print one JSON document, for programs", &in.json)
	}
	if operation.Parallel {
		addFlag(flags, "workers", "use N cores (default: all); the result is the same", &in.workers)
	}
	if operation.Tuned {
		addFlag(flags, "kernel", "compute with this CODE: auto, avx512, avx2, portable or plain; the result is the same", &in.kernel)
	}
	if operation.Batched {
		options := op.InputsOf(&in.batch)
		addInputs(flags, options)
		in.call.Inputs = append(in.call.Inputs, options...)
	}
	return cmd
}

func (in *invocation) run(cmd *cobra.Command, args []string) error {
	if err := bindArguments(cmd, in.call.Inputs, args); err != nil {
		return err
	}
	if err := readEnvironment(in.call.Inputs); err != nil {
		return err
	}
	if err := openFiles(in.call.Inputs, cmd.InOrStdin()); err != nil {
		return err
	}
	pool := lab.Pool{Workers: runtime.GOMAXPROCS(0)}
	if in.workers != nil {
		if pool.Workers = *in.workers; pool.Workers < 1 || pool.Workers > mostWorkers {
			return fault.Newf("--workers is %d; it must be 1 to %d", pool.Workers, mostWorkers)
		}
	}

	// Not sooner: while input is being typed, Ctrl-C should simply end the program.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	status := newStatus(cmd.ErrOrStderr())
	defer status.close()
	env := op.Env{Executor: pool, Workers: pool.Workers, Kernel: in.kernel, Progress: status.progress, Warn: status.warn, Kept: status.keep, Naming: flagNaming(cmd)}
	if in.about.Service {
		context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
		return in.serve(ctx, env, cmd)
	}

	if len(in.outs) > 1 && !in.about.Output.Repeatable {
		return fault.Newf("--out is given %d times; this command takes one", len(in.outs))
	}
	var outs []*output
	for _, path := range in.outs {
		out, err := openOutput(path, in.about.Output, filesOf(in.call.Inputs...))
		if err != nil {
			return err
		}
		defer out.stage.Discard()
		outs, env.Format = append(outs, out), out.format
	}
	var where venue
	err := where.open(ctx, in.batch, strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" "), &env)
	var result op.Result
	if err == nil {
		result, err = in.await(ctx, env)
	}
	for i := 0; err == nil && i < len(outs); i++ {
		err = outs[i].save(ctx, env, result)
	}
	where.close(ctx)
	if errors.Is(err, context.Canceled) {
		return status.stopped()
	}
	if err != nil {
		return err
	}
	status.close()
	stop() // nothing can be left half-written now, so Ctrl-C may simply end a long printout
	if err := in.print(cmd.OutOrStdout(), result); err != nil {
		return err
	}
	cmd.PrintErr(where.receipt())
	for _, out := range outs {
		cmd.PrintErrln(out.receipt())
	}
	if verdict, ok := result.(op.Verdict); ok {
		return verdict.Failure()
	}
	return nil
}

// serve runs a service, for which being stopped is no failure.
func (in *invocation) serve(ctx context.Context, env op.Env, cmd *cobra.Command) error {
	env.Say = func(text string) { cmd.Println(text) }
	env.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	_, err := in.call.Run(ctx, env)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (in *invocation) await(ctx context.Context, env op.Env) (op.Result, error) {
	var result op.Result
	err := awaitWithin(ctx, grace, func() (err error) {
		result, err = in.call.Run(ctx, env)
		return err
	})
	if err != nil {
		return nil, err // and the call may yet set its result
	}
	return result, nil
}

// awaitWithin does some work, but once ctx ends it waits no longer than the grace, as a library may not look at ctx.
// It then returns ctx's error, whatever came of the work.
func awaitWithin(ctx context.Context, grace time.Duration, work func() error) error {
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = work()
	}()
	select {
	case <-done:
		return cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(grace):
	}
	return ctx.Err()
}

func (in *invocation) print(w io.Writer, result op.Result) error {
	if !in.json {
		_, err := io.WriteString(w, result.Text())
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}
