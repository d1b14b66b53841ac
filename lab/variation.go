package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	// MaxPoints is the most points that a sweep may have.
	MaxPoints = 1_000_000
	// gridSteps cut a range of real numbers that is given no step.
	gridSteps = 10
)

// A Variation is the values that one parameter is to take. Get it from Schema.Vary.
type Variation struct {
	Param     Param
	listed    []any
	low, high float64
	step      float64 // 0 for every real number between
}

// Vary reads what parameters are to take. Each text is one of
//
//	attackers            every value that it can have
//	attackers=1..20      a range, with both ends
//	luck=0..1:0.25       a range in steps
//	unit=knight,archer   a list
func (s Schema) Vary(texts ...string) ([]Variation, error) {
	var variations []Variation
	var faults []error
	for _, text := range texts {
		name, values, _ := strings.Cut(text, "=")
		p, err := s.Param(strings.TrimSpace(name))
		if err == nil && slices.ContainsFunc(variations, func(v Variation) bool { return v.Param.Name == p.Name }) {
			err = fault.Newf("%s is varied twice", p.Name)
		}
		v := Variation{Param: p, low: p.Low, high: p.High}
		if err == nil {
			err = v.read(values)
		}
		variations, faults = append(variations, v), append(faults, err)
	}
	return variations, errors.Join(faults...)
}

// otherRange matches a range as other programs write it.
var otherRange = regexp.MustCompile(`\d\s*[-–:]`)

func (v *Variation) read(text string) error {
	_, whole := v.Param.Default.(int)
	if whole {
		v.step = 1
	}
	if v.Param.Options == nil && !strings.Contains(text, "..") && otherRange.MatchString(text) {
		return fault.Newf("%s is %s; write a range with two dots, as in 1..20", v.Param.Name, fault.Quote(text))
	}
	low, rest, isRange := strings.Cut(text, "..")
	if !isRange || v.Param.Options != nil {
		return v.readList(text)
	}

	high, step, stepped := strings.Cut(rest, ":")
	from, lowErr := v.Param.Parse(low)
	to, highErr := v.Param.Parse(high)
	if err := errors.Join(lowErr, highErr); err != nil {
		return err
	}
	if v.low, v.high = number(from), number(to); v.low > v.high {
		return fault.Newf("%s runs from %v down to %v; put the lower first", v.Param.Name, from, to)
	}
	if stepped {
		v.step, _ = strconv.ParseFloat(strings.TrimSpace(step), 64)
		if positive := v.step > 0 && v.step <= math.MaxFloat64; !positive || whole && v.step != math.Trunc(v.step) {
			return fault.Newf("the step of %s is %s; it must be above 0, and whole if the parameter is", v.Param.Name, fault.Quote(step))
		}
		if v.size() > 1<<53 {
			return fault.Newf("the step of %s is %s, which is too fine to count; leave it out", v.Param.Name, fault.Quote(step))
		}
	}
	return nil
}

func (v *Variation) readList(text string) error {
	items := v.Param.Options
	if text != "" {
		items = strings.Split(text, ",")
	}
	var faults []error
	for _, item := range items {
		value, err := v.Param.Parse(item)
		faults = append(faults, err)
		if !slices.Contains(v.listed, value) {
			v.listed = append(v.listed, value)
		}
	}
	if v.Param.Options == nil {
		slices.SortFunc(v.listed, func(a, b any) int { return cmp.Compare(number(a), number(b)) })
	}
	return errors.Join(faults...)
}

// size is how many values it has on a grid. It is a float64, as that may be very many.
func (v Variation) size() float64 {
	switch {
	case v.listed != nil:
		return float64(len(v.listed))
	case v.low == v.high:
		return 1
	case v.step == 0:
		return gridSteps + 1
	}
	return math.Floor((v.high-v.low)/v.step+1e-9) + 1
}

// nth returns a value on the grid, from 0.
func (v Variation) nth(i float64) any {
	if v.listed != nil {
		return v.listed[int(i)]
	}
	return v.value(float64(i * cmp.Or(v.step, (v.high-v.low)/gridSteps)))
}

// at returns the value that is some share of the way from the first to the last.
func (v Variation) at(share float64) any {
	if v.listed == nil && v.step == 0 {
		return v.value(float64(share * (v.high - v.low)))
	}
	return v.nth(min(math.Floor(share*v.size()), v.size()-1))
}

func (v Variation) value(aboveLow float64) any {
	x := v.low + aboveLow
	if _, whole := v.Param.Default.(int); whole {
		return int(x)
	}
	// Rounding to a billionth of the range makes 3 × 0.1 come out as 0.3.
	decimals := 9 - len(fmt.Sprintf("%.0f", v.high-v.low))
	for span := v.high - v.low; span > 0 && span < 1; span *= 10 {
		decimals++
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', max(decimals, 0), 64), 64)
	return min(max(x+0, v.low), v.high)
}

// place returns the values with each varied one set from its share of the way.
func (v Values) place(variations []Variation, shares []float64) Values {
	for i, variation := range variations {
		v = v.With(variation.Param.Name, variation.at(shares[i]))
	}
	return v
}
