package catan

import (
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxErrors limits the errors reported for one input. An input with more is probably the wrong kind of file.
const maxErrors = 30

// appendError appends err, unless it is nil or the list is full.
func appendError(errs []error, err error) []error {
	if err == nil || len(errs) >= maxErrors {
		return errs
	}
	return append(errs, err)
}

// prefixErrors puts "prefix: " before each fault in err, and sets its line (0 for none).
// The prefix is a string, a fault.Input or a fault.Mention.
func prefixErrors(line int, prefix any, err error) error {
	var errs []error
	for _, f := range fault.All(err) {
		errs = append(errs, fault.Atf("", line, "%s: %v", prefix, f))
	}
	return errors.Join(errs...)
}
