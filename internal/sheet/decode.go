package sheet

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Decode returns a file's text, with LF line ends. With no byte-order mark it is in the named encoding; "" means UTF-8.
func Decode(data []byte, encoding string) (string, error) {
	encoding = cmp.Or(encoding, "UTF-8")
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return "", fault.Unknown("encoding", encoding, []string{"utf-8", "utf-16le", "windows-1250", "windows-1252", "iso-8859-2"})
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data)
	if err != nil {
		return "", fault.Newf("the text cannot be decoded (%v); save the file as xlsx", err)
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")

	// A decoder does not fail on a byte that it cannot read: it leaves a mark.
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return "", fault.Atf("", lineAt(text, at),
			"this is not %s text; name its encoding, such as --encoding windows-1250, or save the file as xlsx", encoding)
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fault.Atf("", lineAt(text, at),
			"there is a zero byte, which %s text never has; try --encoding utf-16le, or save the file as xlsx", encoding)
	}
	return text, nil
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:offset], "\n")
}
