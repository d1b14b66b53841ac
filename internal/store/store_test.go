package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one with %q", err, text)
	}
}

func open(t *testing.T, address string) *Store {
	t.Helper()
	s, err := Open(t.Context(), address, true)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

// query returns the first column of a query's rows.
func query(t *testing.T, s *Store, text string) (values []string) {
	t.Helper()
	var value string
	must(t, s.read(t.Context(), text, nil, []any{&value}, func() { values = append(values, value) }))
	return values
}

func randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func encoderOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

var (
	firstWorld   = randomBytes(2*chunkSize + 1)
	firstAction  = Action{Number: 1, Tick: 12, Data: []byte("'; DROP TABLE world_actions; --\x00\xff")}
	secondAction = Action{Number: 2, Tick: 12, Data: []byte("second")}
)

// populate returns a store with one checkpoint and one action.
func populate(t *testing.T, address string) *Store {
	s := open(t, address)
	must(t, s.Save(t.Context(), 10, 0, encoderOf(firstWorld)))
	must(t, s.Log(t.Context(), firstAction))
	return s
}

// wantPopulated opens a database again, and checks that it has exactly what populate stored.
func wantPopulated(t *testing.T, address string) {
	t.Helper()
	s := open(t, address)
	list, err := s.Checkpoints(t.Context())
	if err != nil || len(list) != 1 || list[0].Tick != 10 {
		t.Fatalf("checkpoints are %v, with error %v", list, err)
	}
	data, err := s.Read(t.Context(), list[0])
	must(t, err)
	log, err := s.ActionsAfter(t.Context(), list[0])
	if err != nil || !bytes.Equal(data, firstWorld) || !reflect.DeepEqual(log, []Action{firstAction}) {
		t.Errorf("read %d bytes and the log %v, with error %v", len(data), log, err)
	}
}

func TestRoundTrip(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		populate(t, address).Close()
		wantPopulated(t, address)
	})
}

func TestSaveDeletesOldCheckpointsAndActions(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		s := open(t, address)
		for n := 1; n <= 6; n++ {
			must(t, s.Log(t.Context(), Action{Number: n, Tick: n, Data: []byte{1}}))
			must(t, s.Save(t.Context(), n, n, encoderOf([]byte{2})))
		}
		left := query(t, s, `SELECT tick FROM world_checkpoints UNION ALL
			SELECT checkpoint FROM world_chunks UNION ALL SELECT number FROM world_actions`)
		if got := fmt.Sprint(left); got != "[5 6 5 6 6]" {
			t.Errorf("checkpoints, chunks and actions are %s", got)
		}
	})
}

func TestASecondOpeningIsRefused(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, address string) {
		first := populate(t, address)
		if _, err := Open(t.Context(), address, true); !errors.Is(err, ErrInUse) {
			t.Fatalf("got error %v", err)
		}
		first.Close()
		wantPopulated(t, address)
	})
}

func TestAFullDiskChangesNothing(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		s := populate(t, address)
		fill := "PRAGMA max_page_count = 500"
		if s.isMySQL() {
			fill = `CREATE TRIGGER fill BEFORE INSERT ON world_chunks FOR EACH ROW
				IF NEW.part > 1 THEN SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1114; END IF`
		}
		_, err := s.exec(t.Context(), fill)
		must(t, err)
		if err := s.Save(t.Context(), 20, 1, encoderOf(randomBytes(4*chunkSize))); !errors.Is(err, ErrFull) {
			t.Fatalf("got error %v", err)
		}
		s.Close()
		wantPopulated(t, address)
	})
}

func TestAMovedFileAcknowledgesNothing(t *testing.T) {
	address := filepath.Join(t.TempDir(), "world.db")
	s := populate(t, address)
	if err := os.Rename(address, address+".moved"); err != nil {
		t.Skip("this system keeps an open file in place:", err)
	}
	for range 2 {
		if err := s.Log(t.Context(), secondAction); !errors.Is(err, ErrLost) {
			t.Fatalf("got error %v", err)
		}
	}
	wantError(t, s.Check(t.Context()), "moved or deleted")
	s.Close()
	wantPopulated(t, address+".moved")
}

func TestSQLiteAsksTheDriveToFlush(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "world.db"))
	if got := fmt.Sprint(query(t, s, "PRAGMA fullfsync"), query(t, s, "PRAGMA synchronous")); got != "[1] [2]" {
		t.Errorf("fullfsync and synchronous are %s", got)
	}
}

func TestCheckFailsUntilWritesWorkAgain(t *testing.T) {
	address := filepath.Join(t.TempDir(), "world.db")
	s := populate(t, address)
	var log bytes.Buffer
	s.HideDetails(slog.New(slog.NewTextHandler(&log, nil)))
	query(t, s, "PRAGMA query_only = 1")
	for _, err := range []error{s.Log(t.Context(), secondAction), s.Check(t.Context())} {
		wantError(t, err, "cannot be written")
		if fault.Is(err) || strings.Contains(err.Error(), "world.db") {
			t.Errorf("a guest would see %q", err)
		}
	}
	query(t, s, "PRAGMA query_only = 0")
	must(t, s.Check(t.Context()))
	if strings.Count(log.String(), "world.db") != 2 {
		t.Errorf("want one line for the failure and one for the recovery, got\n%s", &log)
	}
}

func TestDamageIsDetected(t *testing.T) {
	for damage, message := range map[string]string{
		"UPDATE world_chunks SET data = 'x' WHERE part = 3": "the checkpoint of tick 10 is damaged",
		"DELETE FROM world_chunks WHERE part = 2":           "the checkpoint of tick 10 is damaged",
		"UPDATE world_checkpoints SET actions = 1":          "the checkpoint of tick 10 is damaged",
		"UPDATE world_actions SET tick = 13":                "action 1 of the log is damaged",
	} {
		storetest.OnBoth(t, func(t *testing.T, address string) {
			populate(t, address).Close()
			storetest.Tamper(t, address, damage)
			s := open(t, address)
			list, err := s.Checkpoints(t.Context())
			must(t, err)
			_, checkpointErr := s.Read(t.Context(), list[0])
			_, logErr := s.ActionsAfter(t.Context(), list[0])
			wantError(t, errors.Join(checkpointErr, logErr), message)
		})
	}
}

func TestANewerDatabaseIsLeftAlone(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		populate(t, address).Close()
		storetest.Tamper(t, address, "INSERT INTO ludoprobe_versions (version_id, is_applied) VALUES (99, 1)")
		_, err := Open(t.Context(), address, true)
		wantError(t, err, "version 99, from a newer Ludoprobe")
		storetest.Tamper(t, address, "DELETE FROM ludoprobe_versions WHERE version_id = 99")
		wantPopulated(t, address)
	})
}

func TestInterruptedMigrationIsCompleted(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		open(t, address).Close()
		storetest.Tamper(t, address, "DELETE FROM ludoprobe_versions")
		storetest.Tamper(t, address, "DROP TABLE world_actions")
		populate(t, address).Close()
		wantPopulated(t, address)
	})
}

func TestOpenWithoutCreateLeavesNothingBehind(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		for range 2 {
			_, err := Open(t.Context(), address, false)
			wantError(t, err, "there is no world here")
		}
		if strings.HasPrefix(address, "mysql://") {
			const tables = "information_schema.tables WHERE table_schema = DATABASE()"
			if n := storetest.Count(address, tables); n != 0 {
				t.Errorf("Open created %d tables", n)
			}
			// Count also returns 0 if its query fails, so check that it does see tables.
			storetest.Tamper(t, address, "CREATE TABLE example (id INT)")
			if storetest.Count(address, tables) == 0 {
				t.Error("the tables could not be counted")
			}
			return
		}
		files, err := os.ReadDir(filepath.Dir(address))
		must(t, err)
		if len(files) > 0 {
			t.Errorf("Open created %v", files)
		}
	})
}
