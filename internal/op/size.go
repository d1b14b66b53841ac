package op

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var sizePattern = regexp.MustCompile(`^\s*(\d+)\s*(?:[xX×,]\s*(\d+)\s*)?$`)

// ParseSize reads the input "size": a width and a height, such as 512x256, or one number for a square.
func ParseSize(text string, minSide, maxSide int) (width, height int, err error) {
	if sides := sizePattern.FindStringSubmatch(text); sides != nil {
		width, _ = strconv.Atoi(sides[1]) // too many digits give the largest int
		height, _ = strconv.Atoi(cmp.Or(sides[2], sides[1]))
	}
	if min(width, height) < minSide || max(width, height) > maxSide {
		err = fault.Newf("%s is %s; it must be a width and a height from %d to %d, such as 512x512",
			fault.Input("size"), fault.Quote(text), minSide, maxSide)
	}
	return width, height, err
}
