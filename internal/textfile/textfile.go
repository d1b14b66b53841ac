// Package textfile turns the bytes of a user's file into text.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a copy of a file as UTF-8, without its byte-order mark. With no mark it is taken to be in the usual encoding.
func Decode(file []byte, usual encoding.Encoding) []byte {
	// A decoder does not fail on a byte that it cannot read: it leaves U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(usual.NewDecoder()), file)
	return text
}

// LineAt returns the line, from 1, that holds the byte at an offset.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}
