// Package textfile decodes a user's text file to UTF-8, and handles byte-order marks.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Decode returns a copy of a file as UTF-8, without its byte-order mark.
// A file with no mark is decoded with the fallback encoding.
func Decode(file []byte, fallback encoding.Encoding) []byte {
	// A decoder never fails: it replaces an invalid byte with U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), file)
	return text
}

// UTF8 decodes a file that must be UTF-8 or have a byte-order mark. Use [fault.In] to add the file's name to its error.
func UTF8(file []byte) ([]byte, error) {
	text := Decode(file, unicode.UTF8)
	if at := bytes.IndexAny(text, "\uFFFD\x00"); at >= 0 {
		return nil, fault.Atf("", LineAt(text, at), "this is not UTF-8 text; save the file as UTF-8")
	}
	return text, nil
}

// LineAt returns the number of the line that holds the byte at an offset, counting from 1.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}
