// Package safefile writes files so that none is ever seen half-written, and a run that fails leaves none behind.
package safefile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Stage collects files under temporary names, and then moves them into a folder.
type Stage struct {
	folder, scratch string
	names           []string
}

// Begin makes a stage for a folder, which need not exist yet. It fails at once if nothing can be written there.
func Begin(folder string) (*Stage, error) {
	// Renaming works only within a file system, so the scratch folder goes as near as it can.
	near := filepath.Clean(folder)
	for {
		if _, err := os.Stat(near); !errors.Is(err, fs.ErrNotExist) || near == filepath.Dir(near) {
			break
		}
		near = filepath.Dir(near)
	}
	scratch, err := os.MkdirTemp(near, ".ludoprobe-")
	if err != nil {
		return nil, err
	}
	return &Stage{folder: folder, scratch: scratch}, nil
}

// Write adds a file. Its name is a path with slashes, within the folder.
func (s *Stage) Write(name string, contents func(io.Writer) error) error {
	path := filepath.Join(s.scratch, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	s.names = append(s.names, name)
	buffer := bufio.NewWriter(file)
	if err = contents(buffer); err == nil {
		err = buffer.Flush()
	}
	return errors.Join(err, file.Close())
}

// Commit moves the files into the folder, in the order written, and then removes those of the
// outdated ones that were not replaced.
func (s *Stage) Commit(outdated []string) error {
	written := map[string]bool{}
	for _, name := range s.names {
		written[name] = true
		path := filepath.Join(s.folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(s.scratch, filepath.FromSlash(name)), path); err != nil {
			return err
		}
	}
	for _, name := range outdated {
		if written[name] {
			continue
		}
		if err := os.Remove(filepath.Join(s.folder, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes whatever has not been committed. Defer it.
func (s *Stage) Discard() {
	_ = os.RemoveAll(s.scratch) // nothing more could be done about a failure
}
