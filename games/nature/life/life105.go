package life

import (
	"bytes"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// readLife105Or106 reads Life 1.05, which has blocks of cells at positions given by "#P", and Life 1.06, which has
// one cell's coordinates on each line. Real files mix the two.
func (r *parser) readLife105Or106() error {
	x, y := 0, 0
	for line := range r.lines {
		var err error
		switch trimmed := bytes.TrimSpace(line); {
		case len(trimmed) == 0:
		case startsWith(trimmed, "#Life") && !r.empty():
			return nil // a second pattern
		case string(trimmed) == "#P":
			x, y = 0, 0
		case startsWith(trimmed, "#P"):
			x, y, err = readCoordinates(trimmed[2:])
		case startsWith(trimmed, "#R"):
			err = r.readRule(trimmed[2:])
		case trimmed[0] == '#':
		case trimmed[0] == '-' || trimmed[0] == '+' || '0' <= trimmed[0] && trimmed[0] <= '9':
			if x, y, err = readCoordinates(trimmed); err == nil {
				err = r.addWord(x, y, 1)
			}
		default:
			err = r.readPictureRow(line, x, y)
			y++
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readCoordinates(text []byte) (x, y int, err error) {
	var place [2]int
	if !readNumbers(text, place[:]) {
		return 0, 0, fault.Newf(`the place is %s; it must be two whole numbers of up to 9 digits, such as "-1 4"`,
			quote(bytes.TrimSpace(text)))
	}
	return place[0], place[1], nil
}

// readNumbers parses integers into the slice. It reports whether the text had exactly that many, each of under a
// billion in magnitude.
func readNumbers(text []byte, numbers []int) bool {
	for field := range bytes.FieldsSeq(text) {
		n, err := strconv.Atoi(string(field))
		if err != nil || n <= -1e9 || n >= 1e9 || len(numbers) == 0 {
			return false
		}
		numbers[0], numbers = n, numbers[1:]
	}
	return len(numbers) == 0
}
