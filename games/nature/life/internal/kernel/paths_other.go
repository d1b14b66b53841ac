//go:build !amd64 || purego

package kernel

// Paths returns the paths that this processor can run.
func Paths() []Path { return []Path{portable} }
