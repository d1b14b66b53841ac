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
	mostListed  = 28
	keyLines    = 3

	// Where the legend's columns start or end, from its left edge.
	nameColumn, populationColumn, civilColumn, militaryColumn = 38, 258, 304, 364
)

var (
	plain = render.Font{Size: 14}
	small = render.Font{Size: 12}
	bold  = render.Font{Size: 13, Bold: true}

	weapons = [...]string{2: "archers", 3: "catapults"} // by reach
)

func legendHeight(tribes int) int {
	return (1 + min(tribes, mostListed+1) + 1 + keyLines) * lineHeight
}

// drawLegend lists the tribes, and says what the map's other marks mean.
func (s *Scene) drawLegend(canvas *render.Canvas, corner image.Point) {
	line := corner.Add(image.Pt(0, lineHeight/2))
	column := func(x int) image.Point { return line.Add(image.Pt(x, 0)) }
	canvas.Text("Tribe", column(nameColumn), render.Left, small, render.Faint)
	canvas.Text("Population", column(populationColumn), render.Right, small, render.Faint)
	canvas.Text("Civil", column(civilColumn), render.Right, small, render.Faint)
	canvas.Text("Military level", column(legendWidth), render.Right, small, render.Faint)

	listed := s.largestTribes()
	for _, tribe := range listed {
		line.Y += lineHeight
		result, ink := s.Results[tribe], render.Ink
		population, weapon := render.Number(result.Population, 0), weapons[result.Reach()]
		if result.Cells == 0 {
			ink, population, weapon = render.Faint, "destroyed", ""
		}
		swatch := image.Rect(0, -9, 30, 9).Add(line)
		canvas.Fill(swatch, render.Series(tribe))
		drawBadge(canvas, column(15), swatch, tribe, bold)
		room := populationColumn - nameColumn - canvas.Width(population, plain) - 8
		canvas.Text(canvas.Shorten(result.Name, plain, room), column(nameColumn), render.Left, plain, ink)
		canvas.Text(population, column(populationColumn), render.Right, plain, ink)
		canvas.Text(render.Number(result.CivilLevel, 0), column(civilColumn), render.Right, plain, ink)
		canvas.Text(render.Number(result.MilitaryLevel, 0), column(militaryColumn), render.Right, plain, ink)
		canvas.Text(weapon, column(militaryColumn+10), render.Left, plain, render.Faint)
	}
	if rest := len(s.Results) - len(listed); rest > 0 {
		line.Y += lineHeight
		canvas.Text("and "+render.Count(rest, "smaller tribe"), column(nameColumn), render.Left, plain, render.Faint)
	}
	drawKey(canvas, line.Add(image.Pt(0, 2*lineHeight)))
}

// largestTribes returns those that the legend has room for, in the game's order.
func (s *Scene) largestTribes() []int {
	tribes := make([]int, len(s.Results))
	for i := range tribes {
		tribes[i] = i
	}
	slices.SortStableFunc(tribes, func(a, b int) int { return cmp.Compare(s.Results[b].Population, s.Results[a].Population) })
	return slices.Sorted(slices.Values(tribes[:min(len(tribes), mostListed)]))
}

func drawKey(canvas *render.Canvas, at image.Point) {
	mark := func(x, line int, meaning string) image.Rectangle {
		start := at.Add(image.Pt(x, line*lineHeight))
		canvas.Text(meaning, start.Add(image.Pt(22, 0)), render.Left, small, render.Ink)
		return image.Rect(0, -7, 14, 7).Add(start)
	}
	canvas.Fill(mark(0, 0, "village; paler if it is far below its cap"), shade(0, 0))
	drawColony(canvas, mark(290, 0, "colony, under 10"), render.Series(0))
	canvas.Fill(mark(0, 1, "scorched earth, kept empty by attacks"), Scorched)
	canvas.Fill(mark(290, 1, "wilderness"), Wilderness)
	canvas.Text("Archers hit two cells away and catapults three. The edges wrap round.",
		at.Add(image.Pt(0, 2*lineHeight)), render.Left, small, render.Faint)
}
