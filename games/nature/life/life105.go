package life

import (
	"bytes"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// readLife105Or106 reads Life 1.05, which has pictures at places given by "#P", and Life 1.06, which has
// a cell's place on each line. Real files mix the two.
func (r *parser) readLife105Or106() error {
	x, y := 0, 0
	for line := range r.lines {
		var err error
		switch note := bytes.TrimSpace(line); {
		case len(note) == 0:
		case startsWith(note, "#Life") && !r.empty():
			return nil // a second pattern
		case string(note) == "#P":
			x, y = 0, 0
		case startsWith(note, "#P"):
			x, y, err = readCoordinates(note[2:])
		case startsWith(note, "#R"):
			err = r.readRule(note[2:])
		case note[0] == '#':
		case note[0] == '-' || note[0] == '+' || '0' <= note[0] && note[0] <= '9':
			if x, y, err = readCoordinates(note); err == nil {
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
		return 0, 0, fault.Newf(`the place is %s; it must be two whole numbers of up to 9 digits, such as "-1 4"`, quote(bytes.TrimSpace(text)))
	}
	return place[0], place[1], nil
}

// readNumbers reports whether the text is just enough numbers to fill the slice, each under a billion in size.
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
