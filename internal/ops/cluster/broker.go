package cluster

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/natsx/broker"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

func brokerOp() op.Op {
	return op.DefineService(op.About{
		Name:    "broker",
		Summary: "Run the NATS server that connects commands, workers and nodes",
		Help: `You can also use any other NATS server that has JetStream.
A broker that other machines can reach must have credentials. A cluster of three keeps working if one is lost.`,
		Example: `ludoprobe broker
LUDOPROBE_BROKER_AUTH=lab:secret ludoprobe broker --addr 0.0.0.0:4222 --cert cert.pem --key key.pem
LUDOPROBE_BROKER_AUTH=lab:secret ludoprobe broker --addr a:4222 --cluster a:6222 --peers a:6222,b:6222,c:6222`,
	}, broker.Input{Addr: "127.0.0.1:4222"}, func(ctx context.Context, env op.Env, in broker.Input) error {
		return broker.Serve(ctx, in, env.Log, func(url string) { env.Print("listening at " + url) })
	})
}
