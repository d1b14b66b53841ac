package lease

import (
	"maps"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTable opens a table on a new broker.
func newTable(t *testing.T, ttl time.Duration) *Table[string] {
	t.Helper()
	conn := brokertest.Connect(t, brokertest.StartURL(t))
	table, err := Open[string](t.Context(), conn, "test", ttl)
	must(t, err)
	return table
}

func wantHeld(t *testing.T, table *Table[string], want map[string]string) {
	t.Helper()
	if got, err := table.List(t.Context()); err != nil || !maps.Equal(got, want) {
		t.Fatalf("the leases are %v, with error %v; want %v", got, err, want)
	}
}

func TestTheTimeToLiveChangesOnlyWhileNoLeaseIsHeld(t *testing.T) {
	table := newTable(t, time.Hour)
	ada := table.newLease("key", "Ada")
	must(t, ada.Renew(t.Context()))
	if _, err := Open[string](t.Context(), table.conn, "test", 2*time.Hour); !fault.Is(err) {
		t.Fatalf("with a lease held, got error %v", err)
	}

	must(t, table.bucket.Delete(t.Context(), "key"))
	changed, err := Open[string](t.Context(), table.conn, "test", 2*time.Hour)
	must(t, err)
	if changed.Length != 2*time.Hour {
		t.Errorf("the time to live is %v", changed.Length)
	}
}

func TestALostBucketIsRecreated(t *testing.T) {
	t.Parallel()
	table := newTable(t, time.Hour)
	must(t, table.conn.JS.DeleteKeyValue(t.Context(), "test"))
	renewEventually(t, table.newLease("key", "Ada"))
	wantHeld(t, table, map[string]string{"key": "Ada"})
}
