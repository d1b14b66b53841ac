//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Paths returns the paths that this processor can run, the fastest first.
func Paths() []Path {
	var paths []Path
	if cpu.X86.HasAVX512F {
		paths = append(paths, Path{"avx512", conwayAVX512, anyRuleAVX512})
	}
	if cpu.X86.HasAVX2 {
		paths = append(paths, Path{"avx2", conwayAVX2, anyRuleAVX2})
	}
	return append(paths, portable)
}

//go:noescape
func conwayAVX2(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) (changed bool)

//go:noescape
func anyRuleAVX2(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) (changed bool)

//go:noescape
func conwayAVX512(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) (changed bool)

//go:noescape
func anyRuleAVX512(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) (changed bool)
