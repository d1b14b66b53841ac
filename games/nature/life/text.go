package life

import (
	"bytes"
	"compress/gzip"
	"io"

	"golang.org/x/text/encoding"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
)

// maxUnpackedBytes limits the uncompressed size of a gzipped file.
const maxUnpackedBytes = 512 << 20

// decodeText returns a file's text, in which every line ends with LF or CRLF.
func decodeText(file []byte) (text []byte, err error) {
	if bytes.HasPrefix(file, []byte("\x1f\x8b")) {
		if file, err = gunzip(file, maxUnpackedBytes); err != nil {
			return nil, err
		}
	}
	text = textfile.Decode(file, encoding.Nop) // comments may be in any encoding
	for rest := text; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 {
			return text, nil
		}
		if !bytes.HasPrefix(rest[at+1:], []byte("\n")) {
			rest[at] = '\n'
		}
		rest = rest[at+1:]
	}
}

// gunzip decompresses twice: first to check the size, and only then into memory. The size in the gzip trailer cannot
// be trusted.
func gunzip(file []byte, limit int64) ([]byte, error) {
	unpackTo := func(w io.Writer) (int64, error) {
		contents, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			return 0, err
		}
		return io.Copy(w, io.LimitReader(contents, limit+1))
	}
	size, err := unpackTo(io.Discard)
	if err != nil {
		return nil, fault.Newf("the gzip file is damaged or cut short (%v)", err)
	}
	if size > limit {
		return nil, fault.Newf("the file unpacks to more than %d MiB, which is the most", limit>>20)
	}
	contents := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = unpackTo(contents)
	return contents.Bytes(), err
}
