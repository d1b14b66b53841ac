package nature

import (
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// A sampleRequest asks zones for the voters of a lineage's [Portrait].
type sampleRequest struct {
	Map     int    `json:"map"`
	Lineage uint64 `json:"lineage"`
	Bugs    int    `json:"bugs"`
	Before  []int  `json:"before"` // for each zone, the lineage's bugs in those before it
}

type sampleReply struct {
	Lineage *Lineage `json:"lineage"` // nil if the zone has none of it
	Genomes []byte   `json:"voters"`
}

func (p *sampleRequest) reply(m *Map, zone int) (report []byte, err error) {
	var b sampleReply
	if i := slices.IndexFunc(m.bugs, func(b bug) bool { return b.lineage.ID == p.Lineage }); i >= 0 {
		b.Lineage = m.bugs[i].lineage
	}
	if b.Genomes, err = genome.Encode(m.world.Layout(), m.sampleGenomes(p.Lineage, p.Bugs, p.Before[zone])); err != nil {
		return nil, err
	}
	return json.Marshal(b)
}

// Commonest is like [World.Commonest], for the map with an index in the plan.
func (l *Ledger) Commonest(mapIndex int) (Portrait, error) {
	p, err := l.requestForCommonest(mapIndex)
	if err != nil {
		return Portrait{}, err
	}
	reports, err := l.broadcast(command{Sample: p})
	if err != nil {
		return Portrait{}, err
	}
	portrait := Portrait{Map: l.world.plan.Maps[mapIndex].Name, Bugs: p.Bugs}
	var voters []*genome.Genome
	for _, report := range reports {
		var b sampleReply
		if err := json.Unmarshal(report, &b); err != nil {
			return Portrait{}, err
		}
		_, more, err := l.Layout().Decode(b.Genomes)
		if err != nil {
			return Portrait{}, err
		}
		if voters = append(voters, more...); b.Lineage != nil {
			portrait.Lineage = *b.Lineage
		}
	}
	portrait.Genome, err = consensus(l.Layout(), voters)
	return portrait, err
}

func (l *Ledger) requestForCommonest(mapIndex int) (*sampleRequest, error) {
	counts, err := l.collectCounts(command{Census: true})
	if err != nil {
		return nil, err
	}
	p := &sampleRequest{Map: mapIndex}
	for id, bugs := range counts[mapIndex].lineages {
		if bugs > p.Bugs || bugs == p.Bugs && id < p.Lineage {
			p.Lineage, p.Bugs = id, bugs
		}
	}
	if p.Bugs == 0 {
		return nil, l.world.errNoLineage()
	}
	reports, err := l.broadcast(command{Census: true})
	counts = make([]mapCounts, len(counts))
	for _, report := range reports {
		p.Before = append(p.Before, counts[mapIndex].lineages[p.Lineage])
		if err := addReport(counts, report); err != nil {
			return nil, err
		}
	}
	return p, err
}
