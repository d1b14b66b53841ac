// Package laboratory is the operations that work on any model, be it built in or a designer's script.
package laboratory

import (
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A shelf is the built-in models.
type shelf []lab.Model

// Topic lists the operations, which know these models by name.
func Topic(models []lab.Model) op.Topic {
	s := shelf(models)
	return op.Topic{
		Name:     "laboratory",
		TopLevel: true,
		Example:  "ludoprobe solve examples/risk.star --set attackers=12",
		Ops:      []op.Op{s.modelsOp(), s.solveOp(), s.runOp(), s.compareOp(), s.sweepOp(), s.tuneOp(), s.matchupOp()},
		Kinds:    s.kinds,
	}
}

const modelHelp = `MODEL is a .star script, or a built-in model: "ludoprobe models" lists those.`
