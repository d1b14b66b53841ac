package entrylist

import (
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// numbers is how many of the seven numbers are there.
func (f fields) numbers() int { return sheet.CountNumbers(f[tech:entryWidth]) }

// entry reads the fields, and lists those that cannot be read. It gives these
// values that break no rule, so that the rest of the entry can still be reviewed.
func (f fields) entry() (goblins.Entry, []string) {
	var problems, empty []string
	fractions := f.hasFractions()
	if fractions {
		problems = append(problems, "the shares look like fractions of 1; write them as percentages, such as 60 or 60% for 0.6")
	}
	n := [entryWidth]int{switchWeek: 1}
	var illegible [entryWidth]bool
	for field := tech; field < entryWidth; field++ {
		cell, column := f[field], columns[field].Name
		number, err := cell.Whole()
		switch {
		case cell.Text == "":
			empty = append(empty, column)
		case field == switchWeek && cell.IsPercent():
			problems = append(problems, fmt.Sprintf("%s is %s; it must be a week's number, not a percentage", column, fault.Quote(cell.Exact())))
		case err == nil:
			n[field] = number
			continue
		case field == switchWeek || !fractions:
			problems = append(problems, fmt.Sprintf("%s is %s; %v", column, fault.Quote(cell.Exact()), err))
		}
		illegible[field] = true
	}
	if empty != nil {
		problems = append(problems, "nothing is given for "+render.List(empty)+"; all seven numbers are needed, even a 0")
	}
	// A triple with a share missing has no sum to find fault with.
	for _, first := range []int{tech, newTech} {
		for share := first; share < first+3; share++ {
			if slices.Contains(illegible[first:first+3], true) && n[share] > 0 && n[share] <= 100 {
				n[share] = 0
			}
		}
	}
	return goblins.Entry{
		Name: f[name].Text, Player: f[player].Text,
		Tech: n[tech], Exp: n[exp], Eco: n[eco], SwitchWeek: n[switchWeek],
		NewTech: n[newTech], NewExp: n[newExp], NewEco: n[newEco],
	}, problems
}

// hasFractions reports whether the shares are written as 0.6 and 0.4.
func (f fields) hasFractions() bool {
	isFraction := func(field int) bool {
		share, _ := f[field].Number()
		return share > 0 && share < 1
	}
	return f.withinOne() && slices.ContainsFunc(shares, isFraction)
}

// withinOne reports whether every share is a bare number from 0 to 1, and not all are 0.
func (f fields) withinOne() bool {
	largest := 0.0
	for _, field := range shares {
		share, ok := f[field].Number()
		if !ok || share < 0 || f[field].IsPercent() {
			return false
		}
		largest = max(largest, share)
	}
	return largest > 0 && largest <= 1
}
