// Package records writes a contest's output folder, and verifies such a folder by playing the contest again.
//
// The folder has a manifest (contest.json), an HTML report, the standings as text and as CSV, every result
// as CSV, and a game file for each game. The manifest has all that is needed to reproduce the other files.
package records

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/strictjson"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
)

const (
	manifestName    = "contest.json"
	manifestVersion = 1

	// maxRecordSize is far above op.MaxFileSize, because a long contest writes files that large.
	maxRecordSize = 1 << 30
	// bytesPerRecordByte is the peak memory for each byte of a file that is read and parsed.
	bytesPerRecordByte = 5
)

// A manifest is contest.json: the entries and settings of a contest, and its results.
type manifest struct {
	Version int    `json:"version,omitempty"`
	Program string `json:"program"`
	Example bool   `json:"example,omitempty"`
	goblins.Contest

	GamesPlayed int                    `json:"games_played"`
	Standings   []goblins.Standing     `json:"standings"`
	Results     map[string][][]float64 `json:"results"` // by world, game and entry

	// Checksums cover the files that cannot be reproduced, because their layout may change between releases.
	Checksums map[string]string `json:"sha256"`
}

var numberLists = regexp.MustCompile(`\[\n[-+.,e\d\s]*\]`)

// encode indents the manifest, but keeps a game's results on one line.
func (m manifest) encode() ([]byte, error) {
	text, err := json.MarshalIndent(m, "", " ")
	text = numberLists.ReplaceAllFunc(text, func(list []byte) []byte { return bytes.Join(bytes.Fields(list), nil) })
	return append(text, '\n'), err
}

func readManifest(folder op.Folder) (m manifest, err error) {
	data, err := readRecord(folder, manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fault.Atf(folder.Name, 0,
			"there is no %s here; give the folder of records that a tournament wrote", manifestName)
	}
	if err == nil {
		err = strictjson.Read(op.File{Name: pathIn(folder, manifestName), Data: data}, manifestVersion, &m)
	}
	return m, err
}

// requireMemory returns an input error if one of the folder's main files is too large to read in the available memory.
// Call it before reading them, so that a lack of memory is not mistaken for damage.
func requireMemory(folder op.Folder) error {
	for _, name := range fixedNames {
		info, err := fs.Stat(folder.FS, name)
		if err != nil || info.Size() > maxRecordSize {
			continue // readRecord reports it
		}
		if err := memory.Require(info.Size()*bytesPerRecordByte, "reading this file"); err != nil {
			return fault.InFile(pathIn(folder, name), err)
		}
	}
	return nil
}

// readRecord reads a file and converts CRLF to LF, because sending a file may change its line endings.
func readRecord(folder op.Folder, name string) ([]byte, error) {
	info, err := fs.Stat(folder.FS, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxRecordSize {
		return nil, fault.Atf(pathIn(folder, name), 0,
			"a record must be a regular file of at most %d MiB", maxRecordSize>>20)
	}
	data, err := fs.ReadFile(folder.FS, name)
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
}

func pathIn(folder op.Folder, name string) string {
	return filepath.Join(folder.Name, filepath.FromSlash(name))
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
