package nature

import (
	"bufio"
	"bytes"
	"errors"
	"math"
)

// A command is what a ledger sends to all its zones. Each zone replies with a mapCounts for each map.
type command struct {
	Step        bool    `json:"step,omitempty"`
	Act         *Action `json:"act,omitempty"`
	AddFounders []int   `json:"found,omitempty"` // the indexes of the maps that get new founders

	CountFree *Action        `json:"room,omitempty"`   // count the free cells in its area
	Census    bool           `json:"census,omitempty"` // count trees and lineages
	Sample    *sampleRequest `json:"poll,omitempty"`   // reply with a sampleReply instead of counts
}

// A mapCounts holds the counts for one zone's part of a map, or their sum over all zones.
type mapCounts struct {
	Tally           // since the previous reply
	bugs, freeCells int
	trees           int
	lineages        map[uint64]int // the number of bugs, by lineage ID
}

func (c *mapCounts) fields() []*int {
	return []*int{&c.Acts, &c.Meals, &c.Births, &c.bugs, &c.freeCells, &c.trees}
}

func (m *Map) fillCounts(c *mapCounts, census bool) {
	c.bugs, c.Tally = len(m.bugs), m.tally
	m.tally = Tally{}
	if census {
		c.trees, c.lineages = m.trees.Population(), map[uint64]int{}
		for i := range m.bugs {
			c.lineages[m.bugs[i].lineage.ID]++
		}
	}
}

func encodeCounts(counts []mapCounts) []byte {
	var report bytes.Buffer
	e := encoder{bufio.NewWriter(&report)}
	for _, c := range counts {
		for _, n := range c.fields() {
			e.uvarints(*n)
		}
		e.uvarints(len(c.lineages))
		for id, bugs := range c.lineages {
			e.words(id)
			e.uvarints(bugs)
		}
	}
	_ = e.Flush() // a buffer never fails
	return report.Bytes()
}

// addReport adds a zone's counts to the sums.
func addReport(sums []mapCounts, report []byte) error {
	d := &decoder{data: report}
	for i := range sums {
		c := &sums[i]
		for _, n := range c.fields() {
			*n += d.uvarint(math.MaxInt)
		}
		for range d.uvarint(len(d.data) / 8) {
			if c.lineages == nil {
				c.lineages = map[uint64]int{}
			}
			id := d.word()
			c.lineages[id] += d.uvarint(maxCells)
		}
	}
	if !d.require(len(d.data) == 0) {
		return errors.New("a zone's report is damaged")
	}
	return nil
}
