package op

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var sizeForm = regexp.MustCompile(`^\s*(\d+)\s*(?:[xX×,]\s*(\d+)\s*)?$`)

// ParseSize reads a width and a height, such as 512x256, or one number for a square.
func ParseSize(text string, least, most int) (width, height int, err error) {
	if sides := sizeForm.FindStringSubmatch(text); sides != nil {
		width, _ = strconv.Atoi(sides[1]) // too many digits give the largest int
		height, _ = strconv.Atoi(cmp.Or(sides[2], sides[1]))
	}
	if min(width, height) < least || max(width, height) > most {
		err = fault.Newf("size is %s; it must be a width and a height of %d to %d, such as 512x512", fault.Quote(text), least, most)
	}
	return width, height, err
}
