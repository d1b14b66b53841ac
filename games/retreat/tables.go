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
	alpha   int     // the strength of one creature
	k       float64 // how much the size bonus counts for this creature
}

type spell struct {
	value  int
	scales bool // whether its value grows with the hero's spell power
}

// A sizeBonus is the bonus, mu, of a stack of at least minCount creatures.
type sizeBonus struct {
	minCount int
	mu       float64
}

// multipliers is a table indexed from 0. Its last entry also applies to every larger index.
type multipliers []float64

func (m multipliers) at(n int) float64 { return m[min(n, len(m)-1)] }

type gameTables struct {
	creatures index[creature]
	spells    index[spell]
	artifacts index[int]

	sizeBonuses           []sizeBonus
	stats, power, charges multipliers
}

var tables = sync.OnceValue(func() *gameTables {
	t := &gameTables{
		stats:   readMultipliers("hero_stats"),
		power:   readMultipliers("spell_power"),
		charges: readMultipliers("spell_charges"),
	}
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
		t.sizeBonuses = append(t.sizeBonuses, sizeBonus{int(number(row[0], 64)), number(row[2], 32)})
	}
	return t
})

func readTable(name string) (rows [][]string) {
	data, _ := files.ReadFile("tables/" + name + ".csv") // embedded, so this cannot fail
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

// number parses a float of 32 or 64 bits. The game stores its multipliers in 32, which affects rounding.
func number(text string, bits int) float64 {
	x, _ := strconv.ParseFloat(text, bits)
	return x
}
