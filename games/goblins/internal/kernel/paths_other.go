//go:build !amd64 || purego

package kernel

// Paths returns the paths that this processor can run: none, in this build.
func Paths() []Path { return nil }
