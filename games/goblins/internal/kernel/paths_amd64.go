//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Paths returns the paths that this processor can run, the fastest first.
func Paths() []Path {
	var paths []Path
	if x := &cpu.X86; x.HasAVX2 && x.HasFMA && x.HasBMI2 && x.HasPOPCNT {
		if x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ {
			paths = append(paths, Path{"avx512", mirrorSides, wakeAVX512, stepAVX512})
		}
		paths = append(paths, Path{"avx2", mirrorSides, wakeAVX2, stepAVX2})
	}
	return append(paths, portable)
}

//go:noescape
func mirrorSides(b *board)

//go:noescape
func wakeAVX2(b *board) int

//go:noescape
func stepAVX2(b *board, awake int) int

//go:noescape
func wakeAVX512(b *board) int

//go:noescape
func stepAVX512(b *board, awake int) int
