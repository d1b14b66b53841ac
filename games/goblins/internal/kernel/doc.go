// Package kernel is the optimised implementation of Goblin Wars. Its results are bit-identical to those of
// package rules, but it computes only the cells that can change. Start reading at [World.PlayWeek].
//
// The map is stored as groups of four adjacent cells. A group fills one SIMD vector, and a cell's position in
// its group is its lane. Three techniques make the kernel fast:
//
//   - Precomputed stencil weights (weights.go). A cell changes owner only about once in a thousand weeks.
//     Which neighbours support it and which attack it is worked out only then, and stored as weights.
//     A week then costs sixteen multiply-adds for a group, with no tribe to look up.
//   - An active set (findActive). A group is stepped only if it changed last week, or if a cell that it has
//     a weight for did. A cell that reaches its cap by growth alone ignores changes in its supporters.
//   - A fast path and a slow path (ownership.go). The vector code steps an empty cell as if its likeliest
//     founder already owned it, which can only overestimate that tribe's chance. It reports an event if such
//     a colony would survive, if another tribe might win the cell, or if an owned cell dies. Go code then
//     applies the full rules to those few cells.
//
// A [Backend] provides the inner loops. The module in gen generates the AVX2 and AVX-512 backends,
// and portable.go is the same algorithm in Go. See also docs/internals/goblins-kernel.md.
package kernel

//go:generate go run -C gen . -out kernel_amd64.s
