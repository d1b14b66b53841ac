package memory

import (
	"context"
	"testing"
)

func TestAReservationLargerThanTheLimitRunsAlone(t *testing.T) {
	release, err := Reserve(t.Context(), 2*Limit())
	if err != nil {
		t.Fatal(err)
	}
	if reservations().TryAcquire(1) {
		t.Error("another byte could be reserved")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Reserve(cancelled, 1); err == nil {
		t.Error("a cancelled reservation succeeded")
	}
	release()
	if !reservations().TryAcquire(reservable()) {
		t.Fatal("the memory was not released")
	}
	reservations().Release(reservable())
}

func TestWorkersAreLimitedToThoseThatFit(t *testing.T) {
	tenth := reservable() / 10
	for _, c := range []struct{ wanted, shared, want int }{{4, 0, 4}, {64, 0, 10}, {64, 7, 3}, {64, 20, 1}} {
		if got := Workers(c.wanted, int64(c.shared)*tenth, tenth); got != c.want {
			t.Errorf("%d workers beside %d tenths: got %d, want %d", c.wanted, c.shared, got, c.want)
		}
	}
}
