// Package problem is how the server says what went wrong: as a problem document of RFC 9457.
package problem

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// MediaType is that of a problem document.
const MediaType = "application/problem+json"

// A Problem is an error with an HTTP status. It has the keys of huma's own, and adds lines.
type Problem struct {
	Title    string  `json:"title"`
	Status   int     `json:"status"`
	Detail   string  `json:"detail"`
	Errors   []Fault `json:"errors,omitempty"`
	Unsolved bool    `json:"unsolved,omitempty" doc:"The model is too large to solve, though it may be sampled."`
}

// A Fault is one thing wrong with a request.
type Fault struct {
	Message  string        `json:"message"`
	Location string        `json:"location" doc:"The field, such as body.entries, or body if no one field is to blame."`
	File     string        `json:"file,omitempty"`
	Line     int           `json:"line,omitempty"`
	Parts    []MessagePart `json:"parts,omitempty" doc:"The message in pieces, if it names inputs, so that a client can name them in its own way."`
}

// A MessagePart is a piece of a message: either text, or the name of an input.
type MessagePart struct {
	Text  string `json:"text,omitempty"`
	Input string `json:"input,omitempty" doc:"The key of an input."`
	Value string `json:"value,omitempty" doc:"A value that the message suggests for that input."`
}

// KeyNaming names an input by its JSON key.
func KeyNaming(m fault.Mention) string { return m.Named(m.Input) }

func partsOf(f *fault.Fault) (parts []MessagePart) {
	if len(f.Mentions) == 0 {
		return nil
	}
	for i, text := range f.Texts() {
		if text != "" {
			parts = append(parts, MessagePart{Text: text})
		}
		if i < len(f.Mentions) {
			parts = append(parts, MessagePart{Input: f.Mentions[i].Input, Value: f.Mentions[i].Value})
		}
	}
	return parts
}

// New returns a problem that no field is to blame for.
func New(status int, format string, args ...any) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// Of puts an error as a problem. Bad input is 422, with each fault at the location that blame gives it.
func Of(err error, blame func(*fault.Fault) string) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return TooLarge(tooLarge.Limit)
	}
	if !fault.Is(err) {
		return New(http.StatusInternalServerError, "%v", err)
	}
	p := New(http.StatusUnprocessableEntity, "%s", fault.Describe(err, KeyNaming))
	p.Unsolved = errors.Is(err, lab.ErrTooLarge)
	for _, f := range fault.All(err) {
		p.Errors = append(p.Errors, Fault{Message: f.Describe(KeyNaming), Location: blame(f), File: f.File, Line: f.Line, Parts: partsOf(f)})
	}
	return p
}

// At returns a blame for [Of] that always gives one location.
func At(location string) func(*fault.Fault) string {
	return func(*fault.Fault) string { return location }
}

// TooLarge is the problem of a body that has passed a limit.
func TooLarge(limit int64) *Problem {
	return New(http.StatusRequestEntityTooLarge, "the request is too large; the most is %d MiB", limit>>20)
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return MediaType }

// Write answers a request with the problem.
func (p *Problem) Write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", MediaType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // a client that has gone needs no answer
}
