package sheet

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
)

// Decode returns a file's text, with LF line ends. With no byte-order mark it is in the named encoding; "" means UTF-8.
func Decode(data []byte, encoding string) (string, error) {
	encoding = cmp.Or(encoding, "UTF-8")
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return "", fault.Unknown("encoding", encoding, []string{"utf-8", "utf-16le", "windows-1250", "windows-1252", "iso-8859-2"})
	}
	text := bytes.ReplaceAll(bytes.ReplaceAll(textfile.Decode(data, named), []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 {
		return "", fault.Atf("", textfile.LineAt(text, at),
			"this is not %s text; name its encoding, such as --encoding windows-1250, or save the file as xlsx", encoding)
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return "", fault.Atf("", textfile.LineAt(text, at),
			"there is a zero byte, which %s text never has; try --encoding utf-16le, or save the file as xlsx", encoding)
	}
	return string(text), nil
}
