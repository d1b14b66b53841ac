//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	avx2   = Backend{Name: "avx2", copySideGhosts: copySideGhosts, findActive: findActiveAVX2, step: stepAVX2}
	avx512 = Backend{Name: "avx512", copySideGhosts: copySideGhosts, findActive: findActiveAVX512, step: stepAVX512}
)

// Backends returns the backends that this processor can run, the fastest first.
func Backends() []Backend {
	x := &cpu.X86
	hasAVX2 := x.HasAVX2 && x.HasFMA && x.HasBMI2 && x.HasPOPCNT
	hasAVX512 := hasAVX2 && x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ
	switch {
	case hasAVX512:
		return []Backend{avx512, avx2, portable}
	case hasAVX2:
		return []Backend{avx2, portable}
	}
	return []Backend{portable}
}

// These functions are in kernel_amd64.s.

//go:noescape
func copySideGhosts(b *board)

//go:noescape
func findActiveAVX2(b *board) int

//go:noescape
func stepAVX2(b *board, active int) int

//go:noescape
func findActiveAVX512(b *board) int

//go:noescape
func stepAVX512(b *board, active int) int
