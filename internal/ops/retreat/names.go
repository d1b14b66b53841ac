package retreat

import (
	"context"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func namesOp() op.Op {
	return op.Define(op.About{
		Name:    "retreat-names",
		Summary: "List the creatures, artifacts and spells that retreat knows",
		Example: "ludoprobe retreat-names",
	}, struct{}{}, func(context.Context, op.Env, struct{}) (*names, error) { return &names{retreat.Names()}, nil })
}

type names struct{ retreat.Glossary }

func (n *names) Text() string {
	creatures := render.NewTable("<Creature", "<Faction")
	for _, creature := range n.Creatures {
		creatures.Add(creature.Name, creature.Faction)
	}
	artifacts := render.NewTable("<Artifact", "Worth")
	for _, artifact := range n.Artifacts {
		artifacts.Add(artifact.Name, render.Number(artifact.Worth, 0))
	}
	return strings.Join([]string{
		creatures.String(),
		artifacts.String(),
		render.Paragraph("Combat spells: " + strings.Join(n.Spells, ", ")),
		"Difficulties: " + strings.Join(n.Difficulties, ", ") + "\n",
	}, "\n")
}
