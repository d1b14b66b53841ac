package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on a workbook, which can be a thousand times the size of its file.
const (
	maxUnzipped = 32 << 20
	maxElements = 2 * maxCells
)

// checkArchive refuses a zip file that is no workbook, or that would take too much memory to open.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	tooLarge := fault.Newf("the workbook is too large once unpacked; copy the table alone to a new one, or save it as CSV")
	var size bulk
	room := uint64(maxUnzipped)
	for _, part := range archive.File {
		if part.Name == "content.xml" {
			return fault.Newf("this is an OpenDocument file, such as .ods; save it as xlsx or CSV")
		}
		if part.UncompressedSize64 > room {
			return tooLarge
		}
		room -= part.UncompressedSize64

		// Pictures need not be XML, but excelize would take a broken sheet for a short one.
		if err := size.add(part); err != nil && strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			return err
		}
		if size.tooLarge() {
			return tooLarge
		}
	}
	return nil
}

// bulk measures what excelize spends memory on: it makes a struct of each element,
// and a copy of a shared string for each cell of a row that uses it.
type bulk struct{ elements, longestString, widestRow int64 }

func (b *bulk) tooLarge() bool {
	return b.elements > maxElements || b.longestString*b.widestRow > maxText
}

func (b *bulk) add(part *zip.File) error {
	contents, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = contents.Close() }()

	decoder := xml.NewDecoder(contents)
	var stringStart, cells int64
	for !b.tooLarge() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			b.elements++
			switch token.Name.Local {
			case "si":
				stringStart = decoder.InputOffset()
			case "row":
				cells = 0
			case "v":
				cells++
				b.widestRow = max(b.widestRow, cells)
			}
		case xml.EndElement:
			if token.Name.Local == "si" {
				b.longestString = max(b.longestString, decoder.InputOffset()-stringStart)
			}
		}
	}
	return nil
}
