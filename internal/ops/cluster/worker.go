package cluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/batch/worker"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

func workerOp() op.Op {
	return op.DefineService(op.About{
		Name:    "worker",
		Summary: "Run trials for commands that use --nats",
		Help:    "Start one on each machine. Workers can join or leave at any time without changing any result.",
		Example: `ludoprobe worker --nats nats://127.0.0.1:4222
LUDOPROBE_NATS=tls://lab:secret@hub ludoprobe worker --workers 6`,
		Parallel: true,
	}, natsx.Input{}, runWorker)
}

func runWorker(ctx context.Context, env op.Env, in natsx.Input) error {
	conn, err := in.Connect(ctx, "worker", func(message string) { env.Log.Warn(message) })
	if err != nil {
		return err
	}
	defer conn.Close()
	machine, _ := os.Hostname() // the random suffix is enough to make the name unique
	options := worker.Options{
		Name:    machine + "-" + strings.ToLower(rand.Text()[:6]),
		Version: version.Number,
		Cores:   env.Workers,
		Kinds:   ops.Kinds,
		Log:     env.Log,
	}
	return worker.Serve(ctx, conn, options, func() {
		cores := render.Count(options.Cores, "core")
		env.Print(fmt.Sprintf("worker %s is ready at %s, with %s", options.Name, conn.Name, cores))
	})
}
