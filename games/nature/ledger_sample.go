package nature

import (
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// A sampleRequest asks each zone for a sample of a lineage's genomes. Each gene of the lineage's [Portrait] is then
// chosen by a majority vote of the samples.
type sampleRequest struct {
	Map     int    `json:"map"`
	Lineage uint64 `json:"lineage"`
	Bugs    int    `json:"bugs"`
	Before  []int  `json:"before"` // for each zone, how many of the lineage's bugs are in earlier zones
}

type sampleReply struct {
	Lineage *Lineage `json:"lineage"` // nil if the zone has no bug of the lineage
	Genomes []byte   `json:"voters"`
}

func (p *sampleRequest) reply(m *Map, zone int) (report []byte, err error) {
	var reply sampleReply
	if i := slices.IndexFunc(m.bugs, func(b bug) bool { return b.lineage.ID == p.Lineage }); i >= 0 {
		reply.Lineage = m.bugs[i].lineage
	}
	samples := m.sampleGenomes(p.Lineage, p.Bugs, p.Before[zone])
	if reply.Genomes, err = genome.Encode(m.world.Layout(), samples); err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

// Commonest is like [World.Commonest], but takes the map's index in the plan.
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
		voters = append(voters, more...)
		if b.Lineage != nil {
			portrait.Lineage = *b.Lineage
		}
	}
	portrait.Genome, err = genome.Consensus(l.Layout(), voters)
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
