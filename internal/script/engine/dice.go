package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

var one = big.NewInt(1)

// die takes a number of sides, a list of faces, or a dict of faces and their weights.
func die(c call) (*distribution, error) {
	var faces starlark.Value
	if err := c.unpack("faces", &faces); err != nil {
		return nil, err
	}
	var l lister
	var err error
	switch faces := faces.(type) {
	case starlark.Int:
		sides, fits := faces.Int64()
		if !fits || sides < 1 || sides > mostOutcomes {
			return nil, c.errorf("it has %s sides, and must have 1 to %d", show(faces), mostOutcomes)
		}
		for face := range sides {
			_ = l.add(starlark.MakeInt64(face+1), one) // a number always has a key
		}
	case *starlark.Dict:
		err = l.addWeighted(faces.Items())
	case starlark.Sequence:
		if faces.Len() > mostOutcomes {
			return nil, c.errorf("it has %d faces, and the most is %d", faces.Len(), mostOutcomes)
		}
		for face := range starlark.Elements(faces) {
			err = cmp.Or(err, l.add(face, one))
		}
	default:
		err = fmt.Errorf("got the %s %s, and needs a number of sides, a list of faces, or a dict of faces and weights", faces.Type(), show(faces))
	}
	d := c.newDistribution(&l)
	if err == nil && d.ways == 0 {
		err = errors.New("it has no face that can come up")
	}
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	return d, nil
}

func (l *lister) addWeighted(faces []starlark.Tuple) error {
	var weights []*big.Rat
	common := big.NewInt(1)
	for _, face := range faces {
		weight := ratio(face[1])
		if weight == nil || weight.Sign() < 0 {
			return fmt.Errorf("the weight of %s is %s; it must be a number, 0 or more", show(face[0]), show(face[1]))
		}
		weights = append(weights, weight)
		common.Mul(common, new(big.Rat).Mul(weight, new(big.Rat).SetInt(common)).Denom())
	}
	for i, weight := range weights {
		if err := l.add(faces[i][0], weight.Mul(weight, new(big.Rat).SetInt(common)).Num()); err != nil {
			return err
		}
	}
	return nil
}

// ratio reads a number as it was written, so that 0.1 is a tenth. It returns nil for anything else.
func ratio(value starlark.Value) *big.Rat {
	switch v := value.(type) {
	case starlark.Int:
		return new(big.Rat).SetInt(v.BigInt())
	case starlark.Float:
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(float64(v), 'g', 15, 64))
		return exact
	}
	return nil
}

// chance is True so many times out of so many, or with a probability.
func chance(c call) (*distribution, error) {
	var times, outOf starlark.Value = nil, starlark.MakeInt(1)
	if err := c.unpack("times", &times, "out_of?", &outOf); err != nil {
		return nil, err
	}
	yes, all := ratio(times), ratio(outOf)
	if yes == nil || all == nil || yes.Sign() < 0 || all.Sign() <= 0 || yes.Cmp(all) > 0 {
		return nil, c.errorf("%s out of %s is no chance; write it as chance(1, 3) or chance(0.25)", show(times), show(outOf))
	}
	yes.Quo(yes, all)
	var l lister
	err := errors.Join(l.add(starlark.False, new(big.Int).Sub(yes.Denom(), yes.Num())), l.add(starlark.True, yes.Num()))
	return c.newDistribution(&l), err
}

// notation is the script's dice("2d6+1").
func notation(c call) (*distribution, error) {
	var expression string
	if err := c.unpack("expression", &expression); err != nil {
		return nil, err
	}
	totals, err := dice.Roll(context.Background(), expression)
	if err != nil {
		problem, _, _ := strings.Cut(err.Error(), "\n")
		return nil, c.errorf("%s, in %s", problem, fault.Quote(expression))
	}
	var l lister
	for total, weight := range totals.All() {
		_ = l.add(starlark.MakeInt(total), weight) // a number always has a key
	}
	return c.newDistribution(&l), nil
}
