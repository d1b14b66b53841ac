package safefile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func readTree(t *testing.T, folder string) map[string]string {
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(folder, name))
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	delete(found, ".")
	return found
}

func writeText(s string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return errors.Join(err, failure)
	}
}

func TestCommitChangesOnlyTheNamedFiles(t *testing.T) {
	folder := t.TempDir()
	old := &fstest.MapFile{Data: []byte("old")}
	if err := os.CopyFS(folder, fstest.MapFS{"a": old, "stale": old, "theirs": old}); err != nil {
		t.Fatal(err)
	}
	stage, err := Begin(folder)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(
		stage.Write("a", writeText("new", nil)),
		stage.Write("in/b", writeText("new", nil)),
		stage.Commit([]string{"a", "stale"}),
	)
	stage.Discard()
	want := map[string]string{"a": "new", "in": "", "in/b": "new", "theirs": "old"}
	if got := readTree(t, folder); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	stage, err := Begin(filepath.Join(parent, "not", "yet"))
	if err != nil {
		t.Fatal(err)
	}
	if err := stage.Write("a", writeText("half", io.ErrShortWrite)); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got the error %v", err)
	}
	stage.Discard()
	if got := readTree(t, parent); len(got) > 0 {
		t.Errorf("left %v", got)
	}
}

func begin(t *testing.T, folder string) *Stage {
	stage, err := Begin(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stage.Discard)
	return stage
}

func TestNothingExistsBeforeTheFirstWriteOrAfterCommit(t *testing.T) {
	folder := t.TempDir()
	stage := begin(t, folder)
	if got := readTree(t, folder); len(got) > 0 {
		t.Errorf("a kill during the work would leave %v", got)
	}
	err := errors.Join(stage.Write("a", writeText("new", nil)), stage.Commit(nil))
	if got := readTree(t, folder); err != nil || len(got) != 1 {
		t.Errorf("a kill during the printout would leave %v (%v)", got, err)
	}
}

func TestDiscardDuringAWriteLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	stage := begin(t, folder)
	interrupted := stage.Write("a", func(w io.Writer) error {
		stage.Discard()
		return writeText("late", nil)(w)
	})
	next := stage.Write("in/b", writeText("later", nil))
	if got := readTree(t, folder); interrupted == nil || next == nil || len(got) > 0 {
		t.Errorf("the writes gave %v and %v, and left %v", interrupted, next, got)
	}
}

func TestBeginRemovesOnlyAbandonedFolders(t *testing.T) {
	parent := t.TempDir()
	old := &fstest.MapFile{Data: []byte("old")}
	if err := os.CopyFS(parent, fstest.MapFS{
		".ludoprobe-1/lock": old, "out/.ludoprobe-2/replays/a": old, "out/.ludoprobe-notes/a": old,
	}); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(parent, "out")
	running := begin(t, folder)
	writeErr := running.Write("b", writeText("new", nil))
	begin(t, folder)
	err := errors.Join(writeErr, running.Commit(nil))
	want := map[string]string{"out": "", "out/b": "new", "out/.ludoprobe-notes": "", "out/.ludoprobe-notes/a": "old"}
	if got := readTree(t, parent); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
