package store

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func TestPasswordNeedsNoEscaping(t *testing.T) {
	for written, want := range map[string]string{"p@ss:/#?": "p@ss:/#?", "a%40b": "a@b", "100%": "100%"} {
		engine, err := parseAddress("mysql://ann:" + written + "@[::1]/trees?tls=true")
		must(t, err)
		if got := engine.(mysqlEngine).config.Passwd; got != want || engine.name() != "mysql://ann@[::1]:3306/trees" {
			t.Errorf("%s is the password %q of %s", written, got, engine.name())
		}
	}
}

func TestNoErrorShowsAPassword(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = listener.Close() }()
	go func() { // a server that hangs up
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	host := listener.Addr().String()
	for _, address := range []string{
		"mysql://ann:secret@" + host + "/trees",
		"mysql://ann:secret@" + host,
		"mysql://ann:secret/trees",
		"postgres://ann:secret@" + host + "/trees",
		"mysql:/ann:secret@" + host + "/trees",
		"ann:secret@tcp(" + host + ")/trees",
	} {
		if _, err := Open(t.Context(), address, true); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got error %v", address, err)
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	folder := t.TempDir()
	notes, foreign := filepath.Join(folder, "notes.txt"), filepath.Join(folder, "other.db")
	must(t, os.WriteFile(notes, []byte("Remember to water the trees.\n"), 0o666))
	storetest.Tamper(t, foreign, "CREATE TABLE recipes (name TEXT)")
	for path, message := range map[string]string{
		notes:                                   "not a SQLite database",
		foreign:                                 "belongs to another program",
		folder:                                  "not a regular file",
		filepath.Join(folder, "no", "world.db"): "check that its folder exists",
	} {
		before, _ := os.ReadFile(path)
		_, err := Open(t.Context(), path, true)
		wantError(t, err, message)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
}

func TestPathMayContainURLCharacters(t *testing.T) {
	path := filepath.Join(t.TempDir(), "żuk #1 100%41.db")
	populate(t, path).Close()
	_, err := os.Stat(path)
	must(t, err)
}
