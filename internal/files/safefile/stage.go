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
	"strconv"
	"sync"
)

// A Stage collects files under temporary names, and then moves them into a folder.
// Its temporary folder exists only from the first Write to Commit, so a kill during the work leaves nothing.
type Stage struct {
	folder     string
	tempParent string

	mu        sync.Mutex // after Ctrl-C, Discard may be called while a Write is still running
	temp      *tempFolder
	names     []string
	writing   *os.File
	discarded bool
}

// Begin creates a stage for a folder, which need not exist yet. It fails if the location is not writable.
// It removes any temporary folders that killed processes left there.
func Begin(folder string) (*Stage, error) {
	// Renaming works only within a file system, so the temporary folder goes in the nearest folder that exists.
	ancestor := filepath.Clean(folder)
	for {
		if _, err := os.Stat(ancestor); !errors.Is(err, fs.ErrNotExist) || ancestor == filepath.Dir(ancestor) {
			break
		}
		ancestor = filepath.Dir(ancestor)
	}
	removeAbandoned(ancestor)
	if ancestor == filepath.Clean(folder) {
		removeAbandoned(filepath.Dir(ancestor)) // used by a run that began before the folder existed
	}
	probe, err := newTempFolder(ancestor)
	if err != nil {
		return nil, err
	}
	probe.remove()
	return &Stage{folder: folder, tempParent: ancestor}, nil
}

// create opens the next temporary file.
func (s *Stage) create(name string) (file *os.File, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.discarded {
		return nil, fs.ErrClosed
	}
	if s.temp == nil {
		if err := os.MkdirAll(s.tempParent, 0o777); err != nil { // it may have been deleted during the work
			return nil, err
		}
		if s.temp, err = newTempFolder(s.tempParent); err != nil {
			return nil, err
		}
	}
	s.writing, err = os.Create(s.tempPath(len(s.names)))
	s.names = append(s.names, name)
	return s.writing, err
}

func (s *Stage) tempPath(index int) string { return filepath.Join(s.temp.path, strconv.Itoa(index)) }

// Write adds a file. Its name is a slash-separated path, relative to the folder.
func (s *Stage) Write(name string, write func(io.Writer) error) error {
	file, err := s.create(name)
	if err != nil {
		return err
	}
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
	defer s.Discard()
	written := map[string]bool{}
	for i, name := range s.names {
		written[name] = true
		path := filepath.Join(s.folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.Rename(s.tempPath(i), path); err != nil {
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
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discarded = true
	if s.temp != nil {
		_ = s.writing.Close() // it is usually closed already; Windows cannot delete an open file
		s.temp.remove()
		s.temp = nil
	}
}
