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
	layout    *Layout
	baseGenes [groupCount]uint64      // four bits each
	groups    *[groupCount]*listGroup // nil until some gene differs from its elder
}

// Families are kept in clans, whose elders fill one word, so that a child copies few pointers.
const (
	groupCount = 16
	groupSize  = 16
)

type listGroup [groupSize]*overrideList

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
	for base, codes := range layout.codesByBase {
		g.setBaseGene(base, genes[base])
		g.setOverrides(base, overridesOf(codes, func(code int32) Action { return genes[layout.positions[code]] }))
	}
	return g, nil
}

// Random returns a founder: 243 random genes, grown to the layout.
func Random(layout *Layout, seed lab.Seed) *Genome {
	g := &Genome{layout: layout}
	for base := range layout.codesByBase {
		g.setBaseGene(base, Action(seed.Trial(base)%actionCount))
	}
	return g
}

// Layout returns what the genome's bug can see.
func (g *Genome) Layout() *Layout { return g.layout }

// Action returns what the bug does in the situation with the given code.
func (g *Genome) Action(code int) Action {
	base := int(g.layout.baseOf[code])
	if f := g.overrides(base); f != nil {
		if at, differs := f.find(int32(code)); differs {
			return f.items[at].action()
		}
	}
	return g.baseGene(base)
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
	if g.baseGenes != other.baseGenes || !g.layout.Equal(other.layout) {
		return false
	}
	for base := range g.layout.codesByBase {
		if !g.overrides(base).equal(other.overrides(base)) {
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
	for _, word := range g.baseGenes {
		hash = hash.Trial(int(word >> 32)).Trial(int(uint32(word)))
	}
	if g.groups != nil {
		for base := range g.layout.codesByBase {
			if f := g.overrides(base); f != nil {
				hash += f.hash
			}
		}
	}
	return uint64(hash)
}

func (g *Genome) baseGene(i int) Action {
	return Action(g.baseGenes[uint(i)/groupSize] >> (uint(i) % groupSize * 4) & 15)
}

func (g *Genome) overrides(base int) *overrideList {
	if c := g.group(base / groupSize); c != nil {
		return c[uint(base)%groupSize]
	}
	return nil
}

func (g *Genome) group(i int) *listGroup {
	if g.groups == nil {
		return nil
	}
	return g.groups[i]
}

// The setters are for a genome that nobody has seen yet. They copy what it may share.

func (g *Genome) setBaseGene(i int, action Action) {
	g.baseGenes[i/groupSize] ^= uint64(g.baseGene(i)^action) << (i % groupSize * 4)
}

func (g *Genome) setOverrides(base int, f *overrideList) {
	if f == g.overrides(base) {
		return
	}
	all, changed := valueOrZero(g.groups), valueOrZero(g.group(base/groupSize))
	changed[base%groupSize] = f
	all[base/groupSize] = &changed
	g.groups = &all
}

// valueOrZero takes nil for the zero value.
func valueOrZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
