package memory

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

func setLimit(t *testing.T, bytes int64) {
	original := Limit
	Limit = func() int64 { return bytes }
	t.Cleanup(func() { Limit = original })
}

func TestRequireNamesBothAmounts(t *testing.T) {
	setLimit(t, 300<<20)
	if err := Require(300<<20-programBytes, "a world"); err != nil {
		t.Error(err)
	}
	err := Require(3<<29, "a world")
	if !fault.Is(err) || !strings.Contains(err.Error(), "a world needs about 1.5 GiB of memory, but only 300 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestWatchEndsTheContextAtTheLimit(t *testing.T) {
	setLimit(t, InUse()+32<<20)
	ctx, stop := Watch(t.Context())
	defer stop()
	held := make([]byte, 64<<20)
	<-ctx.Done()
	runtime.KeepAlive(held)
	if cause := context.Cause(ctx); !fault.Is(cause) || !strings.Contains(cause.Error(), "of memory") {
		t.Errorf("the cause is %v", cause)
	}
}
