//go:build !amd64 || purego

package kernel

// Backends returns the backends that this processor can run.
func Backends() []Backend { return []Backend{portable} }
