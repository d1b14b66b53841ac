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

// batchOptions are the flags of every operation that runs batches of trials.
type batchOptions struct {
	// DB has its own environment variable, because LUDOPROBE_DB names the world's database.
	DB *string `json:"db" env:"LUDOPROBE_BATCH_DB" help:"save finished trials in this DATABASE, so that an interrupted run can resume: a SQLite file, or mysql://user:password@host/name"`
	natsx.Input
}

// batchExecutors holds the executors that --nats and --db add: one sends trials to workers, and one saves their results.
type batchExecutors struct {
	closers []func()
	resumer *resume.Executor // nil without --db
	dbName  string
}

// open sets env.Executor as the options ask. Call close even if it fails.
func (b *batchExecutors) open(ctx context.Context, in batchOptions, name string, env *op.Env) error {
	if in.Given() {
		if env.Kernel != "auto" {
			env.Warn("--kernel applies only to this machine; each worker uses its own fastest kernel")
		}
		conn, err := in.Connect(ctx, name, env.Warn)
		if err != nil {
			return err
		}
		job := dispatch.NewJob(ctx, conn, name, env.Warn)
		env.Executor = job
		b.closers = append(b.closers, conn.Close, job.Close)
	}
	if in.DB == nil {
		return nil
	}
	if *in.DB == "" {
		return fault.Newf("--db is empty; name a file, such as ranges.db")
	}
	db, err := store.OpenShared(ctx, *in.DB)
	if err != nil {
		return err
	}
	b.dbName = db.Name()
	b.closers = append(b.closers, db.Close)
	reportSaved := env.ReportSaved
	b.resumer, err = resume.Around(ctx, env.Executor, db, env.Warn, func(ranges int) {
		if ranges > 0 {
			reportSaved(fmt.Sprintf("%s has %s, and the same command goes on from there",
				db.Name(), render.Count(ranges, "finished range")))
		}
	})
	if err != nil {
		return err
	}
	env.Executor = b.resumer
	b.closers = append(b.closers, b.resumer.Close)
	return nil
}

// close stores the last ranges, but after Ctrl-C it does not wait long for an unreachable database.
func (b *batchExecutors) close(ctx context.Context) {
	_ = runWithGracePeriod(ctx, 300*time.Millisecond, func() error { // its only error is ctx's
		for _, closer := range slices.Backward(b.closers) {
			closer()
		}
		return nil
	})
}

// resumeNotice says how much of an earlier run was reused, if any.
func (b *batchExecutors) resumeNotice() string {
	if b.resumer == nil || b.resumer.Found() == 0 {
		return ""
	}
	return fmt.Sprintf("took %s from %s\n", render.Count(b.resumer.Found(), "finished range"), b.dbName)
}
