package entrylist

import (
	"cmp"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// mostMessages is more than anyone mends in one go. A file with more is not a list at all.
const mostMessages = 200

// messages are a list's faults, or its warnings. They keep the earliest, in line order.
type messages struct {
	kept    []message
	dropped int
}

type message struct {
	line int // 0 for the whole file
	text string
}

func (m *messages) add(line int, text string) {
	after, _ := slices.BinarySearchFunc(m.kept, line+1, func(k message, line int) int { return cmp.Compare(k.line, line) })
	m.kept = slices.Insert(m.kept, after, message{line, text})
	if len(m.kept) > mostMessages {
		m.kept = m.kept[:mostMessages]
		m.dropped++
	}
}

func (m *messages) empty() bool { return len(m.kept) == 0 }

// in places the messages in a file. The last one counts any that were dropped, as so many of a kind.
func (m *messages) in(file, kind string) (placed []error) {
	for _, k := range m.kept {
		placed = append(placed, fault.Atf(file, k.line, "%s", k.text))
	}
	if m.dropped > 0 {
		placed = append(placed, fault.Atf(file, 0, "further %s, not shown: %d", kind, m.dropped))
	}
	return placed
}
