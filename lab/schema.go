package lab

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Schema says what a Model takes and gives.
type Schema struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary,omitempty"`
	Params  []Param  `json:"params"`
	Metrics []Metric `json:"metrics"`
	// Runs is how many trials to sample unless told otherwise. It is for slow models, and 0 means 10,000.
	Runs int `json:"runs,omitempty"`
}

// A Metric is one of the numbers that a trial gives.
type Metric struct {
	Name string `json:"name"`
	Help string `json:"help,omitempty"`
}

// A Param is one of a model's parameters. Make it with Integer, Number or Choice.
type Param struct {
	Name    string   `json:"name"`
	Help    string   `json:"help,omitempty"`
	Default any      `json:"default"` // an int, a float64 or a string, as all of its values are
	Low     float64  `json:"low"`
	High    float64  `json:"high"`
	Options []string `json:"options,omitempty"`
}

// Integer returns a parameter that is a whole number from low to high.
func Integer(name, help string, usual, low, high int) Param {
	return Param{Name: name, Help: help, Default: usual, Low: float64(low), High: float64(high)}
}

// Number returns a parameter that is a real number from low to high.
func Number(name, help string, usual, low, high float64) Param {
	return Param{Name: name, Help: help, Default: usual, Low: low, High: high}
}

// Choice returns a parameter that is one of some options.
func Choice(name, help, usual string, options ...string) Param {
	return Param{Name: name, Help: help, Default: usual, Options: options}
}

// Parse returns the parameter's value that a text stands for.
func (p Param) Parse(text string) (any, error) {
	text = strings.TrimSpace(text)
	if _, isChoice := p.Default.(string); isChoice {
		i := indexOf(p.Options, text)
		if i < 0 {
			return nil, fault.Unknown(p.Name, text, p.Options)
		}
		return p.Options[i], nil
	}

	x, err := strconv.ParseFloat(text, 64)
	_, whole := p.Default.(int)
	if inRange := x >= p.Low && x <= p.High; err != nil || !inRange || whole && x != math.Trunc(x) {
		return nil, fault.Newf("%s is %s; it must be %s", p.Name, fault.Quote(text), p.Range())
	}
	if whole {
		return int(x), nil
	}
	return x, nil
}

// Range says in words what values the parameter takes.
func (p Param) Range() string {
	switch p.Default.(type) {
	case string:
		return fault.Either(p.Options)
	case int:
		return fmt.Sprintf("a whole number from %.0f to %.0f", p.Low, p.High)
	}
	return fmt.Sprintf("a number from %v to %v", p.Low, p.High)
}

// Param finds a parameter by name, in any letter case.
func (s Schema) Param(name string) (Param, error) {
	i, err := find("parameter", name, s.Params, func(p Param) string { return p.Name })
	if err != nil {
		return Param{}, err
	}
	return s.Params[i], nil
}

// Metric finds a metric's index by name, in any letter case.
func (s Schema) Metric(name string) (int, error) {
	return find("metric", name, s.Metrics, func(m Metric) string { return m.Name })
}

func find[T any](what, name string, items []T, nameOf func(T) string) (int, error) {
	var names []string
	for _, item := range items {
		names = append(names, nameOf(item))
	}
	if i := indexOf(names, name); i >= 0 {
		return i, nil
	}
	if len(names) == 0 {
		return 0, fault.Newf("unknown %s %s; this model has none", what, fault.Quote(name))
	}
	return 0, fault.Unknown(what, name, names)
}

// indexOf finds a name as it is written, or else in any letter case. It returns -1 if it is not there.
func indexOf(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}

// Values returns every parameter's value: the default, unless one of the settings, each "name=value", gives another.
func (s Schema) Values(settings ...string) (Values, error) {
	values := Values{}
	for _, p := range s.Params {
		values[p.Name] = p.Default
	}
	var faults []error
	for _, setting := range settings {
		name, text, isSetting := strings.Cut(setting, "=")
		p, err := s.Param(strings.TrimSpace(name))
		if err == nil && !isSetting {
			err = fault.Newf("%s has no value; write it as %s=%v", p.Name, p.Name, p.Default)
		}
		if err == nil {
			values[p.Name], err = p.Parse(text)
		}
		faults = append(faults, err)
	}
	return values, errors.Join(faults...)
}

// Values are parameters' values, by name.
type Values map[string]any

// Int returns the value of an Integer.
func (v Values) Int(name string) int { return int(v.Float(name)) }

// Float returns the value of a Number or an Integer.
func (v Values) Float(name string) float64 { return number(v[name]) }

func number(value any) float64 {
	if n, whole := value.(int); whole {
		return float64(n)
	}
	x, _ := value.(float64)
	return x
}

// Text returns the value of a Choice.
func (v Values) Text(name string) string {
	text, _ := v[name].(string)
	return text
}

// With returns a copy in which one parameter has another value.
func (v Values) With(name string, value any) Values {
	other := maps.Clone(v)
	other[name] = value
	return other
}
