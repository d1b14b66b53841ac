package life

// stepPlain is the rule as it is told, with no tiles and no ghosts. Tests hold every kernel to it.
func (g *Grid) stepPlain() {
	next := make([]uint64, g.height*g.words)
	for y := range g.height {
		for x := range g.width {
			if g.rule.lives(g.Alive(x, y), g.neighbours(x, y)) {
				next[y*g.words+x/64] |= 1 << (x % 64)
			}
		}
	}
	for y := range g.height {
		g.SetRow(y, next[y*g.words:])
	}
}

func (g *Grid) neighbours(x, y int) (count int) {
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if (dx != 0 || dy != 0) && g.Alive(x+dx, y+dy) {
				count++
			}
		}
	}
	return count
}
