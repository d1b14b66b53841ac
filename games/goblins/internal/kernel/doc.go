// Package kernel plays Goblin Wars exactly as package rules does, by computing only what can change.
//
// The map is cut into runs of four cells, one vector each. Three ideas carry the speed:
//
//   - Cells change hands about once in a thousand cell-weeks. So who feeds and who hits a cell is
//     worked out only then (wiring.go), and kept as weights. A week is then sixteen multiply-adds
//     a run, with no tribe to look up (gen/step.go).
//   - A run sleeps until it changes, or a cell that has a weight on it does. A cell that reaches
//     its cap by itself does not listen to those that feed it (gen/wake.go).
//   - An empty cell is stepped as if the tribe likeliest to win it had it already. That can only
//     overrate its chance. Where it would survive, another tribe might win it, or a cell dies, the
//     step raises an alarm, and Go applies the full rule (borders.go).
//
// The module in gen writes the assembly, and portable.go does the same work in Go.
package kernel

//go:generate go run -C gen . -out kernel_amd64.s
