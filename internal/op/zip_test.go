package op

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
)

// zipOf returns an archive of empty files that claim the given unpacked size.
func zipOf(t *testing.T, size uint64, names ...string) File {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range names {
		if _, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return File{Name: "r.zip", Data: data.Bytes()}
}

func TestOpenZipFindsTheFolder(t *testing.T) {
	for _, names := range [][]string{
		{"a.json", "in/b.json"},
		{"results/a.json", "results/in/b.json", "__MACOSX/results/._a.json", ".DS_Store"},
		{`results\a.json`, `results\in\b.json`},
	} {
		folder, err := OpenZip(zipOf(t, 0, names...))
		if err == nil {
			_, err = fs.ReadFile(folder.FS, "in/b.json")
		}
		if err != nil {
			t.Errorf("%q: %v", names, err)
		}
	}
}

func TestOpenZipChecksTheUnpackedSize(t *testing.T) {
	for _, size := range []uint64{maxUnpackedSize/2 + 1, 1 << 63} {
		if _, err := OpenZip(zipOf(t, size, "a", "b")); err == nil || !strings.Contains(err.Error(), "more than 1024 MiB") {
			t.Errorf("two files of %d bytes gave %v", size, err)
		}
	}
}
