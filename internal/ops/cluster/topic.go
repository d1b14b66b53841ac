// Package cluster is the commands that spread Ludoprobe over several machines.
package cluster

import "github.com/ludoprobe/ludoprobe/internal/op"

// Topic lists the commands.
func Topic() op.Topic {
	return op.Topic{Name: "cluster", TopLevel: true, Example: "ludoprobe broker", Ops: []op.Op{brokerOp(), workerOp(), nodeOp(), statusOp()}}
}
