package op

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// WriteJSON writes what encoding/json's Encoder would, but in pieces, so that a large result is never in memory
// as text. An empty indent gives one line.
func WriteJSON(w io.Writer, result any, indent string) error {
	options := []json.Options{jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false)}
	if indent != "" {
		options = append(options, jsontext.WithIndent(indent))
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	err := json.MarshalWrite(buffered, result, options...)
	_ = buffered.WriteByte('\n') // Flush reports any error
	if writeErr := buffered.Flush(); writeErr != nil {
		return writeErr // without the encoder's wrapping
	}
	return err
}

// A Stream is a long JSON array whose items are made one at a time, while [WriteJSON] writes them.
type Stream[T any] iter.Seq[T]

// MarshalJSONTo implements json.MarshalerTo.
func (s Stream[T]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for item := range s {
		if err := json.MarshalEncode(encoder, item); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// A ResultSizeError says that a result would be over [Env.MaxResultSize].
type ResultSizeError struct {
	Work  string // such as "a sweep of 1,000,000 points"
	Bytes int64  // the least that its result would take
}

func (e *ResultSizeError) Error() string {
	return fmt.Sprintf("%s takes at least %.1f MiB", e.Work, float64(e.Bytes)/(1<<20))
}

// CheckResultSize returns a [*ResultSizeError] if a result of at least that many bytes would be over MaxResultSize.
func (e Env) CheckResultSize(bytes int64, work string) error {
	if e.MaxResultSize == 0 || bytes <= int64(e.MaxResultSize) {
		return nil
	}
	return &ResultSizeError{Work: work, Bytes: bytes}
}

// CancellableWriter returns a writer that fails once ctx ends, which stops an encoder that takes no context.
func CancellableWriter(ctx context.Context, w io.Writer) io.Writer { return contextWriter{ctx, w} }

type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(data)
}
