// Package problem converts errors to the JSON "problem details" of RFC 9457, which is how the server reports them.
package problem

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/lab"
)

// MediaType is the content type of a problem document.
const MediaType = "application/problem+json"

// A Problem is an error with an HTTP status. It has the keys of huma's error model, plus files and lines.
type Problem struct {
	Title    string  `json:"title"`
	Status   int     `json:"status"`
	Detail   string  `json:"detail"`
	Errors   []Fault `json:"errors,omitempty"`
	Unsolved bool    `json:"unsolved,omitempty" doc:"The model is too large to solve, but it can be sampled."`

	Warnings []string `json:"warnings,omitempty" doc:"What a call warned of before it failed. A job lists its own."`
}

// A Fault is one thing wrong with a request.
type Fault struct {
	Message  string        `json:"message"`
	Location string        `json:"location" doc:"The field, such as body.entries, or body if the error is not in one field."`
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

// New returns a problem that is not about any one field.
func New(status int, format string, args ...any) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// FromError converts an error to a problem. Bad input gives 422, with each fault at the location that locate returns.
func FromError(err error, locate func(*fault.Fault) string) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return TooLarge(tooLarge.Limit)
	}
	if _, ok := errors.AsType[*store.PublicError](err); ok {
		return New(http.StatusServiceUnavailable, "%v", err)
	}
	if !fault.Is(err) {
		return New(http.StatusInternalServerError, "%v", err)
	}
	p := New(http.StatusUnprocessableEntity, "%s", fault.Describe(err, KeyNaming))
	p.Unsolved = errors.Is(err, lab.ErrTooLarge)
	for _, f := range fault.All(err) {
		p.Errors = append(p.Errors, Fault{
			Message:  f.Describe(KeyNaming),
			Location: locate(f),
			File:     f.File,
			Line:     f.Line,
			Parts:    partsOf(f),
		})
	}
	return p
}

// At returns a locate function for [FromError] that always gives the same location.
func At(location string) func(*fault.Fault) string {
	return func(*fault.Fault) string { return location }
}

// InField returns err as a problem at one key of the request's body, or nil if err is nil.
func InField(key string, err error) error {
	if err == nil {
		return nil
	}
	return FromError(err, At("body."+key))
}

// TooLarge returns the problem for a request body that is over a limit.
func TooLarge(limit int64) *Problem {
	return New(http.StatusRequestEntityTooLarge, "the request is too large; the maximum is %d MiB", limit>>20)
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
	_ = json.NewEncoder(w).Encode(p) // fails only if the client has disconnected
}
