package genome

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Decode returns the layout and genomes that [Encode] was given. Relatives share memory again.
func Decode(data []byte) (*Layout, []*Genome, error) { return Base().Decode(data) }

// Decode is like the function [Decode]. If the genomes have this layout, they share it, which for a large one saves much.
func (l *Layout) Decode(data []byte) (*Layout, []*Genome, error) {
	body := data[:max(len(data)-crc32.Size, 0)]
	d := decoder{data: body, families: []*family{nil}}
	version := d.below(math.MaxInt32)
	d.expect(version > 0 && crc32.ChecksumIEEE(body) == binary.LittleEndian.Uint32(data[len(body):]))
	if !d.damaged && version > encodingVersion {
		return nil, nil, fault.Newf("the genomes are in version %d of their format, and this Ludoprobe reads up to version %d; get a newer one", version, encodingVersion)
	}
	layout := d.layout(l)
	genomes := d.population(layout)
	if d.damaged || len(d.data) > 0 {
		return nil, nil, fault.Newf("the stored genomes are damaged")
	}
	return layout, genomes, nil
}

// A decoder reads only zeros once it has met damage, so its callers need not check each number.
type decoder struct {
	data     []byte
	damaged  bool
	families []*family // by number
}

func (d *decoder) expect(sound bool) bool {
	d.damaged = d.damaged || !sound
	return !d.damaged
}

func (d *decoder) below(limit int) int {
	n, size := binary.Uvarint(d.data)
	if !d.expect(size > 0 && limit > 0 && n < uint64(limit)) {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// count reads the length of a list. Each item takes a byte, which bounds the memory that it can ask for.
func (d *decoder) count() int { return d.below(len(d.data)) }

// gene reads a number below the limit, and an action.
func (d *decoder) gene(limit int) (int, Action) {
	v := variant(d.below(limit << 3))
	d.expect(v.action() < actionCount)
	return int(v.code()), v.action()
}

func (d *decoder) layout(likely *Layout) *Layout {
	history := make([]Growth, d.below(maxCells+maxStates))
	for i := range history {
		history[i] = growths[d.below(len(growths))]
	}
	if slices.Equal(history, likely.history) {
		return likely
	}
	layout, err := Base().Grow(history...)
	d.expect(err == nil)
	return layout
}

func (d *decoder) population(layout *Layout) []*Genome {
	var distinct []*Genome
	g := Genome{layout: layout}
	for left := d.count(); left > 0 && !d.damaged; left-- {
		d.changeElders(&g)
		d.changeFamilies(&g)
		distinct = append(distinct, new(g))
	}
	genomes := make([]*Genome, d.count())
	for i := range genomes {
		if index := d.below(len(distinct)); !d.damaged {
			genomes[i] = distinct[index]
		}
	}
	return genomes
}

func (d *decoder) changeElders(g *Genome) {
	elders := len(g.layout.families)
	for left, next := d.below(elders+1), 0; left > 0; left-- {
		if skipped, action := d.gene(elders - next); !d.damaged {
			g.setElder(next+skipped, action)
			next += skipped + 1
		}
	}
}

func (d *decoder) changeFamilies(g *Genome) {
	elders, all := len(g.layout.families), copyOf(g.clans)
	for left, next := d.below(elders+1), 0; left > 0; left-- {
		elder := next + d.below(elders-next)
		f := d.family(g.layout)
		if !d.expect(f == nil || int(g.layout.elders[f.variants[0].code()]) == elder) {
			return
		}
		i := elder / clanSize
		if all[i] == g.clan(i) { // it is still shared with the genome before
			all[i] = new(copyOf(all[i]))
		}
		all[i][elder%clanSize], next = f, elder+1
	}
	if all != copyOf(g.clans) {
		g.clans = new(all)
	}
}

func (d *decoder) family(layout *Layout) *family {
	if number := d.below(len(d.families) + 1); number < len(d.families) {
		return d.families[number]
	}
	variants := make([]variant, d.count())
	code := 0
	for i := range variants {
		rise, action := d.gene(layout.Genes() - code)
		code += rise
		variants[i] = newVariant(int32(code), action)
		d.expect(rise > 0 && layout.elders[code] == layout.elders[variants[0].code()])
	}
	d.families = append(d.families, newFamily(variants))
	return d.families[len(d.families)-1]
}
