// Package safefile writes files atomically. A [Stage] writes them in a temporary folder and then renames them,
// so that no reader sees a half-written file and a failed run leaves no files behind.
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
	folder, tempFolder string
	names              []string
}

// Begin creates a stage for a folder, which need not exist yet. It fails if the location is not writable.
func Begin(folder string) (*Stage, error) {
	// Renaming works only within a file system, so the temporary folder goes in the nearest folder that exists.
	ancestor := filepath.Clean(folder)
	for {
		if _, err := os.Stat(ancestor); !errors.Is(err, fs.ErrNotExist) || ancestor == filepath.Dir(ancestor) {
			break
		}
		ancestor = filepath.Dir(ancestor)
	}
	tempFolder, err := os.MkdirTemp(ancestor, ".ludoprobe-")
	if err != nil {
		return nil, err
	}
	return &Stage{folder: folder, tempFolder: tempFolder}, nil
}

// Write adds a file. Its name is a slash-separated path, relative to the folder.
func (s *Stage) Write(name string, write func(io.Writer) error) error {
	path := filepath.Join(s.tempFolder, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	s.names = append(s.names, name)
	buffer := bufio.NewWriter(file)
	err = write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return errors.Join(err, file.Close())
}

// Commit moves the files into the folder, in the order in which they were written.
// It then deletes each outdated file that was not just replaced.
func (s *Stage) Commit(outdated []string) error {
	written := map[string]bool{}
	for _, name := range s.names {
		written[name] = true
		path := filepath.Join(s.folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(s.tempFolder, filepath.FromSlash(name)), path); err != nil {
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

// Discard deletes the temporary folder, with any files that were not committed. Defer it after Begin.
func (s *Stage) Discard() {
	_ = os.RemoveAll(s.tempFolder) // nothing more could be done about a failure
}
