package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gofrs/flock"
)

const (
	tempPrefix = ".ludoprobe-"
	lockName   = "lock"
)

var tempName = regexp.MustCompile(`^` + regexp.QuoteMeta(tempPrefix) + `\d+$`)

// A tempFolder is a temporary folder with a locked file in it. The system releases the lock when
// its process ends in any way, so a later process can tell that the folder was abandoned.
type tempFolder struct {
	path string
	lock *flock.Flock
}

func tempFolderAt(path string) *tempFolder {
	return &tempFolder{path: path, lock: flock.New(filepath.Join(path, lockName))}
}

func newTempFolder(parent string) (*tempFolder, error) {
	for {
		path, err := os.MkdirTemp(parent, tempPrefix)
		if err != nil {
			return nil, err
		}
		t := tempFolderAt(path)
		locked, err := t.lock.TryLock()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return t, nil // the file system has no locks, so no other process will remove the folder either
		}
		if _, err := os.Stat(t.lock.Path()); locked && err == nil {
			return t, nil
		}
		t.remove() // another process took the folder for an abandoned one before it was locked
	}
}

// remove ignores failures, because a later process tries again.
func (t *tempFolder) remove() {
	_ = os.RemoveAll(t.path)
	_ = t.lock.Unlock()
	_ = os.RemoveAll(t.path) // Windows cannot delete the lock's file while it is open
}

// removeAbandoned removes the temporary folders that killed processes left in a folder.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // a folder may be writable but not readable
	for _, entry := range entries {
		if !entry.IsDir() || !tempName.MatchString(entry.Name()) {
			continue
		}
		t := tempFolderAt(filepath.Join(parent, entry.Name()))
		if locked, _ := t.lock.TryLock(); locked {
			t.remove()
		}
	}
}
