package retreat

import (
	"embed"
	"strconv"
	"strings"
	"sync"
)

// These figures are from the reconstruction github.com/sushi-shi/homm1-decomp.
//
//go:embed tables/*.csv
var files embed.FS

type creature struct {
	faction string
	alpha   int     // the worth of one
	k       float64 // how much it gains from numbers
}

type spell struct {
	value  int
	scales bool // with the hero's power
}

// A crowd is the bonus mu of stacks that have at least so many creatures.
type crowd struct {
	least int
	mu    float64
}

// multipliers are listed from 0 up, and the last holds for all beyond it.
type multipliers []float64

func (m multipliers) at(n int) float64 { return m[min(n, len(m)-1)] }

type gameTables struct {
	creatures index[creature]
	spells    index[spell]
	artifacts index[int]

	crowds                []crowd
	stats, power, charges multipliers
}

var tables = sync.OnceValue(func() *gameTables {
	t := &gameTables{stats: readMultipliers("hero_stats"), power: readMultipliers("spell_power"), charges: readMultipliers("spell_charges")}
	for _, row := range readTable("creatures") {
		t.creatures.add(row[0], creature{row[1], int(number(row[2], 64)), number(row[3], 64)})
	}
	for _, row := range readTable("spells") {
		t.spells.add(row[0], spell{int(number(row[1], 64)), row[2] == "1"})
	}
	for _, row := range readTable("artifacts") {
		t.artifacts.add(row[0], int(number(row[1], 64)))
	}
	for _, row := range readTable("mu") {
		t.crowds = append(t.crowds, crowd{int(number(row[0], 64)), number(row[2], 32)})
	}
	return t
})

func readTable(name string) (rows [][]string) {
	data, _ := files.ReadFile("tables/" + name + ".csv") // compiled in, so it is there
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), ","))
	}
	return rows[1:]
}

func readMultipliers(name string) (m multipliers) {
	for _, row := range readTable(name) {
		m = append(m, number(row[1], 32))
	}
	return m
}

// number rounds a figure to so many bits, as the game keeps it.
func number(text string, bits int) float64 {
	x, _ := strconv.ParseFloat(text, bits)
	return x
}
