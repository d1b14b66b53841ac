package nature

import (
	"encoding/json"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// A actionJSON has its genome in the compact form, since digits would take up to 256 KiB.
type actionJSON struct {
	actionFields
	Genome []byte `json:"genome,omitempty"`
}

type actionFields Action

// MarshalJSON implements [json.Marshaler].
func (a Action) MarshalJSON() (data []byte, err error) {
	logged := actionJSON{actionFields: actionFields(a)}
	if a.Genome != nil {
		if logged.Genome, err = genome.Encode(a.Genome.Layout(), []*genome.Genome{a.Genome}); err != nil {
			return nil, err
		}
	}
	return json.Marshal(logged)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (a *Action) UnmarshalJSON(data []byte) error {
	var logged actionJSON
	err := json.Unmarshal(data, &logged)
	if *a = Action(logged.actionFields); err != nil || logged.Genome == nil {
		return err
	}
	_, genomes, err := genome.Decode(logged.Genome)
	if len(genomes) > 0 {
		a.Genome = genomes[0]
	}
	return err
}
