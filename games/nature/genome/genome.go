package genome

import (
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Genome has an action for each situation of its layout.
//
// Each of the 243 oldest genes is the elder of a family: the genes that started as copies of it,
// or of its copies. A genome holds its elders, and of the rest only those that differ from their
// elder, in lists that relatives share. So growing takes no room until mutation makes use of it.
type Genome struct {
	layout *Layout
	elders [clans]uint64 // four bits each
	clans  *[clans]*clan // nil until some gene differs from its elder
}

// Families are kept in clans, whose elders fill one word, so that a child copies few pointers.
const (
	clans    = 16
	clanSize = 16
)

type clan [clanSize]*family

// New returns the genome with the given genes, by position.
func New(layout *Layout, genes []Action) (*Genome, error) {
	if len(genes) != layout.Genes() {
		return nil, fault.Newf("there are %d genes, and a bug that sees %d cells in %d states has %d",
			len(genes), layout.cells, layout.states, layout.Genes())
	}
	for position, action := range genes {
		if action >= actionCount {
			return nil, fault.Newf("gene %d is %d; the actions are 0 to %d", position, action, actionCount-1)
		}
	}
	g := &Genome{layout: layout}
	for elder, codes := range layout.families {
		g.setElder(elder, genes[elder])
		g.setFamily(elder, familyOf(codes, func(code int32) Action { return genes[layout.positions[code]] }))
	}
	return g, nil
}

// Random returns a founder: 243 random genes, grown to the layout.
func Random(layout *Layout, seed lab.Seed) *Genome {
	g := &Genome{layout: layout}
	for elder := range layout.families {
		g.setElder(elder, Action(seed.Trial(elder)%actionCount))
	}
	return g
}

// Layout returns what the genome's bug can see.
func (g *Genome) Layout() *Layout { return g.layout }

// Action returns what the bug does in the situation with the given code.
func (g *Genome) Action(code int) Action {
	elder := int(g.layout.elders[code])
	if f := g.family(elder); f != nil {
		if at, differs := f.find(int32(code)); differs {
			return f.variants[at].action()
		}
	}
	return g.elder(elder)
}

// Genes returns every gene, by position.
func (g *Genome) Genes() []Action {
	genes := make([]Action, g.layout.Genes())
	for position, code := range g.layout.codes {
		genes[position] = g.Action(int(code))
	}
	return genes
}

// String returns one digit for each gene, by position.
func (g *Genome) String() string {
	digits := make([]byte, g.layout.Genes())
	for position, action := range g.Genes() {
		digits[position] = '0' + byte(action)
	}
	return string(digits)
}

// Equal reports whether two genomes have the same layout and genes.
func (g *Genome) Equal(other *Genome) bool {
	if g.elders != other.elders || !g.layout.Equal(other.layout) {
		return false
	}
	for elder := range g.layout.families {
		if !g.family(elder).equal(other.family(elder)) {
			return false
		}
	}
	return true
}

// Hash sums up the layout and genes, however the genome came by them. Stored worlds rely on it staying as it is.
func (g *Genome) Hash() uint64 {
	var hash lab.Seed
	for _, growth := range g.layout.history {
		hash = hash.Stream(string(growth))
	}
	for _, word := range g.elders {
		hash = hash.Trial(int(word >> 32)).Trial(int(uint32(word)))
	}
	if g.clans != nil {
		for elder := range g.layout.families {
			if f := g.family(elder); f != nil {
				hash += f.hash
			}
		}
	}
	return uint64(hash)
}

func (g *Genome) elder(i int) Action {
	return Action(g.elders[uint(i)/clanSize] >> (uint(i) % clanSize * 4) & 15)
}

func (g *Genome) family(elder int) *family {
	if c := g.clan(elder / clanSize); c != nil {
		return c[uint(elder)%clanSize]
	}
	return nil
}

func (g *Genome) clan(i int) *clan {
	if g.clans == nil {
		return nil
	}
	return g.clans[i]
}

// The setters are for a genome that nobody has seen yet. They copy what it may share.

func (g *Genome) setElder(i int, action Action) {
	g.elders[i/clanSize] ^= uint64(g.elder(i)^action) << (i % clanSize * 4)
}

func (g *Genome) setFamily(elder int, f *family) {
	if f == g.family(elder) {
		return
	}
	all, changed := copyOf(g.clans), copyOf(g.clan(elder/clanSize))
	changed[elder%clanSize] = f
	all[elder/clanSize] = &changed
	g.clans = &all
}

// copyOf takes nil for the zero value.
func copyOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
