package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/dispatch"
	"github.com/ludoprobe/ludoprobe/internal/batch/resume"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// batchInput is the options that every batched operation has.
type batchInput struct {
	// DB has a variable of its own, as LUDOPROBE_DB names the world's database.
	DB *string `json:"db" env:"LUDOPROBE_BATCH_DB" help:"store finished ranges in this PLACE, so that the same command resumes: a SQLite file, or mysql://user:password@host/name"`
	natsx.Input
}

// A venue is where an operation's batches run and are stored.
type venue struct {
	closers []func()
	memory  *resume.Executor // nil without --db
	place   string           // its name
}

// open puts the executor that the options call for in env. Close the venue even if it fails.
func (v *venue) open(ctx context.Context, in batchInput, name string, env *op.Env) error {
	if in.Given() {
		if env.Kernel != "auto" {
			env.Warn("--kernel is for this machine; each worker uses its fastest")
		}
		l, err := in.Connect(ctx, name, env.Warn)
		if err != nil {
			return err
		}
		job := dispatch.NewJob(ctx, l, name, env.Warn)
		env.Executor, v.closers = job, append(v.closers, l.Close, job.Close)
	}
	if in.DB == nil {
		return nil
	}
	if *in.DB == "" {
		return fault.Newf("--db is empty; name a file, such as ranges.db")
	}
	s, err := store.OpenShared(ctx, *in.DB)
	if err != nil {
		return err
	}
	v.place, v.closers = s.Name(), append(v.closers, s.Close)
	kept := env.Kept
	v.memory, err = resume.Around(ctx, env.Executor, s, env.Warn, func(ranges int) {
		if ranges > 0 {
			kept(fmt.Sprintf("%s has %s, and the same command goes on from there", s.Name(), render.Count(ranges, "finished range")))
		}
	})
	if err == nil {
		env.Executor, v.closers = v.memory, append(v.closers, v.memory.Close)
	}
	return err
}

// close stores the last ranges, but after Ctrl-C it does not wait long for a database that is away.
func (v *venue) close(ctx context.Context) {
	_ = awaitWithin(ctx, 300*time.Millisecond, func() error { // its error is ctx's own
		for _, closer := range slices.Backward(v.closers) {
			closer()
		}
		return nil
	})
}

// receipt says what was resumed, if anything.
func (v *venue) receipt() string {
	if v.memory == nil || v.memory.Found() == 0 {
		return ""
	}
	return fmt.Sprintf("took %s from %s\n", render.Count(v.memory.Found(), "finished range"), v.place)
}
