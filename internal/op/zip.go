package op

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const maxUnpackedSize = 1 << 30

// OpenZip returns the folder that a zip file holds. If the archive has one folder and nothing else, it returns that one.
// The unpacked size is checked before anything is unpacked. Package zip fails if a file is longer than it claims.
func OpenZip(file File) (Folder, error) {
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return Folder{}, fault.Atf(file.Name, 0, "this is not a zip file, or it is cut short; give a folder, or a zip file of one")
	}
	room := uint64(maxUnpackedSize)
	for _, packed := range archive.File {
		if packed.UncompressedSize64 > room {
			return Folder{}, fault.Atf(file.Name, 0,
				"the zip file unpacks to more than %d MiB, which is the limit; unpack it, and give the folder", maxUnpackedSize>>20)
		}
		room -= packed.UncompressedSize64
	}
	top, err := fs.ReadDir(archive, ".")
	if err != nil {
		return Folder{}, fault.Atf(file.Name, 0, "the zip file is damaged: %v", err)
	}
	top = slices.DeleteFunc(top, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"
	})
	if len(top) != 1 || !top[0].IsDir() {
		return Folder{Name: file.Name, FS: archive}, nil
	}
	inner, err := fs.Sub(archive, top[0].Name())
	return Folder{Name: file.Name + "/" + top[0].Name(), FS: inner}, err
}
