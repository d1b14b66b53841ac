// Package memory keeps a process within the memory that it may use.
//
// An operation that can need much memory estimates its peak and calls [Require] before it starts. As a second defence,
// the front end calls [Watch], which stops an operation that grows past the limit before the system kills it.
package memory

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// LimitVariable is the environment variable that lowers the limit. Its value is a number of MiB.
const LimitVariable = "LUDOPROBE_MEMORY_MIB"

// Limit returns the bytes that this process may use. That is nine tenths of the smallest of the machine's memory, its
// container's limit and its ulimit, which leaves room for the program itself; or [LimitVariable], if that is less.
var Limit = sync.OnceValue(func() int64 {
	system := resourceLimit()
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := provider(); err == nil {
			system = min(system, bytes)
		}
	}
	limit := int64(min(system, math.MaxInt64)) / 10 * 9
	if mib, err := strconv.ParseInt(os.Getenv(LimitVariable), 10, 32); err == nil && mib > 0 {
		limit = min(limit, mib<<20)
	}
	return limit
})

// programBytes is what the program needs before it does any work.
const programBytes = 40 << 20

// Require returns an input error if some work, together with the program itself, needs more bytes than the limit.
// The work is the subject of the message, such as "a world of 16384 × 16384 cells".
func Require(bytes int64, work string) error {
	if Fits(bytes) {
		return nil
	}
	bytes += programBytes
	needed, available := Format(bytes), Format(Limit())
	if needed == available {
		needed, available = fmt.Sprint(bytes>>20+1, " MiB"), fmt.Sprint(Limit()>>20, " MiB")
	}
	return fault.Newf("%s needs about %s of memory, but only %s is available; ask for less", work, needed, available)
}

// RequireMore is like [Require], for work that needs that many bytes in addition to what the process has now.
func RequireMore(bytes int64, work string) error {
	if Fits(InUse() + bytes) {
		return nil
	}
	debug.FreeOSMemory() // some of it may be garbage
	return Require(InUse()+bytes, work)
}

// Fits reports whether [Require] would accept work that needs that many bytes.
func Fits(bytes int64) bool { return bytes <= Limit()-programBytes }

// Exceeded returns the error for work that was stopped when it reached a limit.
func Exceeded(limit int64) error {
	return fault.Newf("this needs more than the %s of memory that is available; ask for less", Format(limit))
}

// Format formats a number of bytes, such as "300 MiB" or "1.5 GiB".
func Format(bytes int64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%d MiB", max(bytes>>20, 1))
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}

// childBytes is the memory of all child processes.
var childBytes atomic.Int64

// A Child counts the memory of a child process as this process's own. It is not safe for concurrent use.
type Child struct{ bytes int64 }

// Set records the child's memory. Set it to 0 when the child exits.
func (c *Child) Set(bytes int64) {
	childBytes.Add(bytes - c.bytes)
	c.bytes = bytes
}

// InUse returns the bytes that Go's runtime has taken from the system and not given back, and those of each [Child].
func InUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()-samples[1].Value.Uint64()) + childBytes.Load()
}

// CollectBefore makes the garbage collector work harder as the process nears a limit. A lower GOMEMLIMIT is kept.
func CollectBefore(limit int64) {
	debug.SetMemoryLimit(min(limit/10*8, debug.SetMemoryLimit(-1)))
}

// CheckInterval is how often memory is measured. A process cannot fill more than about 50 MiB in that time.
const CheckInterval = 20 * time.Millisecond

// Watch returns a context that ends, with [Exceeded] as its cause, if the process grows past its limit.
func Watch(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		ticker := time.NewTicker(CheckInterval)
		defer ticker.Stop()
		for !isOverLimit() {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
		}
		cancel(Exceeded(Limit()))
	}()
	return ctx, func() { cancel(nil) }
}

func isOverLimit() bool {
	if InUse() <= Limit() {
		return false
	}
	debug.FreeOSMemory() // some of it may be garbage
	return InUse() > Limit()
}
