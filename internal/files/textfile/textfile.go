// Package textfile turns the bytes of a user's file into text.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Decode returns a copy of a file as UTF-8, without its byte-order mark. With no mark it is taken to be in the usual encoding.
func Decode(file []byte, usual encoding.Encoding) []byte {
	// A decoder does not fail on a byte that it cannot read: it leaves U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(usual.NewDecoder()), file)
	return text
}

// UTF8 is Decode for a file whose encoding cannot be named, and so has to be right. Its fault names no file.
func UTF8(file []byte) ([]byte, error) {
	text := Decode(file, unicode.UTF8)
	if at := bytes.IndexAny(text, "\uFFFD\x00"); at >= 0 {
		return nil, fault.Atf("", LineAt(text, at), "this is not UTF-8 text; save the file as UTF-8")
	}
	return text, nil
}

// LineAt returns the line, from 1, that holds the byte at an offset.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}
