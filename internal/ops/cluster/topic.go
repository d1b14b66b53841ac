// Package cluster defines the commands that run Ludoprobe on several machines: broker, worker, node and status.
package cluster

import "github.com/ludoprobe/ludoprobe/internal/op"

// Topic lists the commands.
func Topic() op.Topic {
	return op.Topic{
		Name:     "cluster",
		TopLevel: true,
		Example:  "ludoprobe broker",
		Ops:      []op.Op{brokerOp(), workerOp(), nodeOp(), statusOp()},
	}
}
