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
		Summary: "Run the trials of commands that are given --nats",
		Help:    "Start one on each machine. Workers may come and go at any time, and no result depends on them.",
		Example: `ludoprobe worker --nats nats://127.0.0.1:4222
LUDOPROBE_NATS=tls://lab:secret@hub ludoprobe worker --workers 6`,
		Parallel: true,
	}, natsx.Input{}, work)
}

func work(ctx context.Context, env op.Env, in natsx.Input) error {
	l, err := in.Connect(ctx, "worker", func(news string) { env.Log.Warn(news) })
	if err != nil {
		return err
	}
	defer l.Close()
	machine, _ := os.Hostname() // the rest of the name tells workers apart
	options := worker.Options{
		Name: machine + "-" + strings.ToLower(rand.Text()[:6]), Version: version.Number,
		Cores: env.Workers, Kinds: ops.Kinds, Log: env.Log,
	}
	return worker.Serve(ctx, l, options, func() {
		env.Print(fmt.Sprintf("worker %s is ready at %s, with %s", options.Name, l.Name, render.Count(options.Cores, "core")))
	})
}
