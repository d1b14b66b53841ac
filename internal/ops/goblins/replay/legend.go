package replay

import (
	"cmp"
	"image"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	legendWidth = 440
	lineHeight  = 21
	maxListed   = 28
	keyLines    = 3

	// Where the legend's columns start or end, from its left edge.
	nameColumn, populationColumn, civilColumn, militaryColumn = 38, 258, 304, 364
)

var (
	bodyFont  = render.Font{Size: 14}
	smallFont = render.Font{Size: 12}
	boldFont  = render.Font{Size: 13, Bold: true}

	weapons = [...]string{2: "archers", 3: "catapults"} // by reach
)

func legendHeight(tribes int) int {
	return (1 + min(tribes, maxListed+1) + 1 + keyLines) * lineHeight
}

// drawLegend lists the tribes, and says what the map's other marks mean.
func (s *Scene) drawLegend(canvas *render.Canvas, corner image.Point) {
	line := corner.Add(image.Pt(0, lineHeight/2))
	column := func(x int) image.Point { return line.Add(image.Pt(x, 0)) }
	canvas.Text("Tribe", column(nameColumn), render.Left, smallFont, render.Faint)
	canvas.Text("Population", column(populationColumn), render.Right, smallFont, render.Faint)
	canvas.Text("Civil", column(civilColumn), render.Right, smallFont, render.Faint)
	canvas.Text("Military level", column(legendWidth), render.Right, smallFont, render.Faint)

	listed := s.largestTribes()
	for _, tribe := range listed {
		line.Y += lineHeight
		result := s.Results[tribe]
		ink := render.Ink
		population := render.Number(result.Population, 0)
		weapon := weapons[result.Reach()]
		if result.Cells == 0 {
			ink = render.Faint
			population = "destroyed"
			weapon = ""
		}
		swatch := image.Rect(0, -9, 30, 9).Add(line)
		canvas.Fill(swatch, render.Series(tribe))
		drawBadge(canvas, column(15), swatch, tribe, boldFont)
		nameWidth := populationColumn - nameColumn - canvas.Width(population, bodyFont) - 8
		canvas.Text(canvas.Shorten(result.Name, bodyFont, nameWidth), column(nameColumn), render.Left, bodyFont, ink)
		canvas.Text(population, column(populationColumn), render.Right, bodyFont, ink)
		canvas.Text(render.Number(result.CivilLevel, 0), column(civilColumn), render.Right, bodyFont, ink)
		canvas.Text(render.Number(result.MilitaryLevel, 0), column(militaryColumn), render.Right, bodyFont, ink)
		canvas.Text(weapon, column(militaryColumn+10), render.Left, bodyFont, render.Faint)
	}
	if rest := len(s.Results) - len(listed); rest > 0 {
		line.Y += lineHeight
		note := "and " + render.Count(rest, "smaller tribe")
		canvas.Text(note, column(nameColumn), render.Left, bodyFont, render.Faint)
	}
	drawKey(canvas, line.Add(image.Pt(0, 2*lineHeight)))
}

// largestTribes returns the most populous tribes that fit in the legend, in the game's order.
func (s *Scene) largestTribes() []int {
	tribes := make([]int, len(s.Results))
	for i := range tribes {
		tribes[i] = i
	}
	slices.SortStableFunc(tribes, func(a, b int) int {
		return cmp.Compare(s.Results[b].Population, s.Results[a].Population)
	})
	return slices.Sorted(slices.Values(tribes[:min(len(tribes), maxListed)]))
}

func drawKey(canvas *render.Canvas, at image.Point) {
	mark := func(x, line int, meaning string) image.Rectangle {
		start := at.Add(image.Pt(x, line*lineHeight))
		canvas.Text(meaning, start.Add(image.Pt(22, 0)), render.Left, smallFont, render.Ink)
		return image.Rect(0, -7, 14, 7).Add(start)
	}
	canvas.Fill(mark(0, 0, "village; paler if it is far below its cap"), shade(0, 0))
	drawColony(canvas, mark(290, 0, "colony, under 10"), render.Series(0))
	canvas.Fill(mark(0, 1, "scorched earth, kept empty by attacks"), Scorched)
	canvas.Fill(mark(290, 1, "wilderness"), Wilderness)
	canvas.Text("Archers hit two cells away and catapults three. The edges wrap round.",
		at.Add(image.Pt(0, 2*lineHeight)), render.Left, smallFont, render.Faint)
}
