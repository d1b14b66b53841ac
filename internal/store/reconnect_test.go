package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

// A proxiedStore is a populated store that reaches MySQL through a proxy.
type proxiedStore struct {
	*Store
	t      *testing.T
	proxy  *proctest.Proxy
	direct string
}

func openProxied(t *testing.T) proxiedStore {
	t.Parallel()
	direct := storetest.MySQL(t)
	proxy := proctest.StartProxy(t, direct)
	return proxiedStore{Store: populate(t, proxy.URL), t: t, proxy: proxy, direct: direct}
}

// waitFor waits until the store reports this error, or none if it is nil.
func (s proxiedStore) waitFor(want error) {
	s.t.Helper()
	proctest.ProcessGroup{T: s.t}.WaitUntil(fmt.Sprint("the store's error is ", want), func() bool {
		return errors.Is(s.Err(), want)
	})
}

func (s proxiedStore) wantActions(want int) {
	s.t.Helper()
	if got := storetest.Count(s.direct, "world_actions"); got != want {
		s.t.Errorf("the log has %d actions, want %d", got, want)
	}
}

func (s proxiedStore) wantLockHeld() {
	s.t.Helper()
	lock := s.engine.(mysqlEngine).lockName()
	if held := query(s.t, s.Store, "SELECT IS_USED_LOCK('"+lock+"') = CONNECTION_ID()"); held[0] != "1" {
		s.t.Error("the store does not hold the lock")
	}
}

func TestAKilledConnectionIsReplaced(t *testing.T) {
	s := openProxied(t)
	storetest.Tamper(t, s.direct, "KILL "+query(t, s.Store, "SELECT CONNECTION_ID()")[0])
	must(t, s.Log(t.Context(), secondAction))
	s.wantActions(2)
	s.wantLockHeld()
}

func TestAnIdleStoreKeepsItsLock(t *testing.T) {
	s := openProxied(t)
	query(t, s.Store, "SET wait_timeout = 1")
	time.Sleep(2 * time.Second)
	if _, err := Open(t.Context(), s.direct, false); !errors.Is(err, ErrInUse) {
		t.Errorf("a second opening gave %v", err)
	}
	must(t, s.Log(t.Context(), secondAction))
}

func TestASilentlyDroppedConnectionIsReplaced(t *testing.T) {
	s := openProxied(t)
	s.proxy.DropAt("COMMIT") // the server still has the transaction and the lock
	must(t, s.Log(t.Context(), secondAction))
	s.wantActions(2)
	s.wantLockHeld()
}

func TestASharedStoreEndsItsDroppedTransaction(t *testing.T) {
	t.Parallel()
	proxy := proctest.StartProxy(t, storetest.MySQL(t))
	s := openShared(t, proxy.URL)
	proxy.DropAt("COMMIT")
	must(t, s.SaveSpans(t.Context(), []Span{{Batch: "b", Hi: 1, Data: []byte{1}}}))
	if _, found, err := s.SpanAt(t.Context(), "b", 0); !found {
		t.Errorf("the span is missing, with error %v", err)
	}
}

func TestAFrozenServerIsUnhealthy(t *testing.T) {
	s := openProxied(t)
	s.proxy.PauseAt("")
	proctest.ProcessGroup{T: t}.WaitUntil("a ping is stuck", s.proxy.Paused)
	wantError(t, s.Check(t.Context()), "cannot be reached")
	s.proxy.Resume()
	must(t, Retry(t.Context(), time.Minute, nil, func() error { return s.Log(t.Context(), secondAction) }))
}

func TestASlowStatementIsNotInterrupted(t *testing.T) {
	s := openProxied(t)
	before := query(t, s.Store, "SELECT CONNECTION_ID()")
	if after := query(t, s.Store, "SELECT CONNECTION_ID() + SLEEP(4.5)"); after[0] != before[0] {
		t.Errorf("connection %s was replaced by %s", before, after)
	}
}

func TestAnUnconfirmedActionIsDeleted(t *testing.T) {
	s := openProxied(t)
	s.proxy.DownAfter("COMMIT")
	if err := s.Log(t.Context(), secondAction); !IsUnconfirmed(err) {
		t.Fatalf("got error %v", err)
	}
	s.wantActions(2)
	wantError(t, s.Check(t.Context()), "cannot be reached")
	s.proxy.SetDown(false)
	s.waitFor(nil)
	s.wantActions(1)
	must(t, s.Log(t.Context(), secondAction))
}

func TestAnUnconfirmedCheckpointIsKept(t *testing.T) {
	s := openProxied(t)
	s.proxy.DownAfter("COMMIT")
	err := Retry(t.Context(), time.Minute, func(error) { s.proxy.SetDown(false) }, func() error {
		return s.Save(t.Context(), 20, 1, encoderOf([]byte{1}))
	})
	must(t, err)
	if ticks := fmt.Sprint(query(t, s.Store, "SELECT tick FROM world_checkpoints")); ticks != "[20 20]" {
		t.Errorf("the checkpoints are of ticks %s", ticks)
	}
}

func TestAnUnconfirmedActionThatAnotherProcessReadIsKept(t *testing.T) {
	s := openProxied(t)
	s.proxy.DownAfter("COMMIT")
	wantError(t, s.Log(t.Context(), secondAction), "cannot be reached")
	open(t, s.direct).Close()
	s.proxy.SetDown(false)
	s.waitFor(ErrTaken)
	s.wantActions(2)
}

func TestAWorldThatWasWrittenMeanwhileIsGivenUp(t *testing.T) {
	// Plain statements stand for a writer that knows nothing about reconnection, and has already gone.
	for name, statement := range map[string]string{
		"action":     "INSERT INTO world_actions VALUES (2, 12, 'x', 'sum')",
		"checkpoint": "INSERT INTO world_checkpoints VALUES (2, 12, 1, 'sum')",
		"backup":     "DELETE FROM world_actions",
		"migration":  "INSERT INTO ludoprobe_versions (version_id, is_applied) VALUES (99, 1)",
	} {
		t.Run(name, func(t *testing.T) {
			s := openProxied(t)
			s.proxy.SetDown(true)
			storetest.Tamper(t, s.direct, statement)
			s.proxy.SetDown(false)
			for _, err := range []error{
				s.Log(t.Context(), Action{Number: 3, Data: []byte{1}}),
				s.Documents("drafts", 1).Put(t.Context(), "a", []byte{1}),
				s.Check(t.Context()),
			} {
				if err == nil {
					t.Error("the store is still in use")
				}
			}
			s.waitFor(ErrTaken)
		})
	}
}

func TestAWorldThatWasOnlyReadMeanwhileIsTakenBack(t *testing.T) {
	s := openProxied(t)
	s.proxy.SetDown(true)
	reader := open(t, s.direct)
	s.proxy.SetDown(false)
	s.waitFor(errBorrowed)
	wantError(t, s.Log(t.Context(), secondAction), "another process has taken this world")
	reader.Close()
	s.waitFor(nil)
	must(t, s.Log(t.Context(), secondAction))
}

func TestAWorldThatNodesTookMeanwhileIsNotWritten(t *testing.T) {
	s := openProxied(t)
	nodes := openShared(t, s.direct)
	s.proxy.SetDown(true)
	must(t, nodes.CheckUnlocked(t.Context()))
	state, err := nodes.EpochState(t.Context())
	must(t, err)
	epoch, err := nodes.ClaimEpoch(t.Context(), state.Epoch, time.Hour)
	must(t, err)
	s.proxy.SetDown(false)
	s.waitFor(errBorrowed)
	must(t, epoch.Log(t.Context(), secondAction))
	s.waitFor(ErrTaken)
}
