package dispatch

import (
	"context"
	"sync"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestLargeMessagesCrossASlowLink(t *testing.T) {
	t.Parallel()
	// This takes 10 s, which is well beyond the time that a silent broker is given.
	const rate, size = 125_000, 1_250_000
	kind := lab.Kind[[]byte, []byte]{Name: "large", Open: func(spec []byte) (lab.Runner[[]byte], error) {
		return func(context.Context, int, int) ([]byte, error) { return make([]byte, size-len(spec)), nil }, nil
	}}
	// The cases only wait, so they all run at once, whatever the limit on parallel tests.
	var cases []func()
	for _, slowEnd := range []string{"job", "worker"} {
		for _, specSize := range []int{0, size} {
			direct := brokertest.StartURL(t)
			proxy := proctest.StartProxy(t, direct)
			proxy.Throttle(rate)
			urls := map[string]string{"job": direct, "worker": direct}
			urls[slowEnd] = proxy.URL
			f := newFixtureAt(t, urls["job"])
			f.url = urls["worker"]
			f.startWorker(2, kind.Any())
			cases = append(cases, func() {
				received := -1
				err := kind.Run(t.Context(), f.job, make([]byte, specSize), lab.Batch{Hi: 1}, func(result []byte) error {
					received = len(result)
					return nil
				})
				reconnects := f.job.conn.Stats().Reconnects
				if err != nil || received != size-specSize || reconnects != 0 {
					t.Errorf("slow %s, spec of %d bytes: got %d bytes after %d reconnections, with error %v",
						slowEnd, specSize, received, reconnects, err)
				}
			})
		}
	}
	var running sync.WaitGroup
	for _, run := range cases {
		running.Go(run)
	}
	running.Wait()
}
