package engine

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const mostCards = 1_000_000

// A deck is cards that are drawn and not put back. It never changes, so it can be part of a state.
type deck struct {
	kinds []cards // by key, so that equal decks are written alike; none has a count of 0
	size  int
	text  string // once it has been asked for
}

type cards struct {
	card  starlark.Value
	key   string
	count int
}

// newDeck takes a dict of cards and their counts, or a list of cards.
func newDeck(c call) (starlark.Value, error) {
	var contents starlark.Iterable
	if err := c.unpack("cards", &contents); err != nil {
		return nil, err
	}
	var d deck
	for card := range starlark.Elements(contents) {
		count := 1
		if counts, isDict := contents.(*starlark.Dict); isDict {
			given, _, _ := counts.Get(card)
			if err := starlark.AsInt(given, &count); err != nil || count < 0 {
				return nil, c.errorf("the count of %s is %s; it must be a whole number, 0 or more", show(card), show(given))
			}
		}
		if count > mostCards-d.size {
			return nil, c.errorf("it has more than %d cards, which is the most", mostCards)
		}
		key, err := appendKey(nil, card)
		if err != nil {
			return nil, c.errorf("%w", err)
		}
		d.add(cards{card, string(key), count})
	}
	return &d, nil
}

func (d *deck) find(key string) (int, bool) {
	return slices.BinarySearchFunc(d.kinds, key, func(c cards, key string) int { return strings.Compare(c.key, key) })
}

// add is for a deck that is still being made. The count may be negative.
func (d *deck) add(more cards) {
	at, known := d.find(more.key)
	if !known {
		d.kinds = slices.Insert(d.kinds, at, cards{more.card, more.key, 0})
	}
	if d.kinds[at].count += more.count; d.kinds[at].count == 0 {
		d.kinds = slices.Delete(d.kinds, at, at+1)
	}
	d.size += more.count
}

// draw rolls a card, and returns it with the rest of the deck.
func draw(c call) (starlark.Value, error) {
	var d *deck
	if err := c.unpack("deck", &d); err != nil {
		return nil, err
	}
	if d.size == 0 {
		return nil, c.errorf("the deck is empty")
	}
	card, err := c.roll(c.topCard(d))
	if err != nil {
		return nil, err
	}
	c.key, _ = appendKey(c.key[:0], card)
	rest := &deck{kinds: slices.Clone(d.kinds), size: d.size}
	rest.add(cards{key: string(c.key), count: -1})
	return starlark.Tuple{card, rest}, nil
}

// topCard is the distribution of a deck's next card.
func (m *machine) topCard(d *deck) *distribution {
	list := func() (*listing, error) {
		var l lister
		for _, kind := range d.kinds {
			_ = l.add(kind.card, big.NewInt(int64(kind.count))) // it had a key when the deck was made
		}
		return m.finishListing(&l), nil
	}
	draw := func(random *rand.Rand) (starlark.Value, error) {
		at, kind := int(random.Float64()*float64(d.size)), 0
		for ; at >= d.kinds[kind].count; kind++ {
			at -= d.kinds[kind].count
		}
		return d.kinds[kind].card, nil
	}
	return &distribution{ways: float64(len(d.kinds)), list: list, draw: draw}
}

func (d *deck) String() string {
	if d.text == "" {
		text := []byte("deck({")
		for i, kind := range d.kinds {
			text = strconv.AppendInt(append(append(appendComma(text, i), kind.key...), ": "...), int64(kind.count), 10)
		}
		d.text = string(text) + "})"
	}
	return d.text
}

func (*deck) Type() string            { return "deck" }
func (*deck) Freeze()                 {}
func (d *deck) Truth() starlark.Bool  { return d.size > 0 }
func (d *deck) Hash() (uint32, error) { return starlark.String(d.String()).Hash() }
func (d *deck) Len() int              { return d.size }

// Iterate goes through the cards one by one.
func (d *deck) Iterate() starlark.Iterator {
	var all starlark.Tuple
	for _, kind := range d.kinds {
		all = append(all, slices.Repeat(starlark.Tuple{kind.card}, kind.count)...)
	}
	return all.Iterate()
}

// Get makes d[card] the number of such cards.
func (d *deck) Get(card starlark.Value) (count starlark.Value, found bool, err error) {
	key, err := appendKey(nil, card)
	if at, known := d.find(string(key)); known {
		return starlark.MakeInt(d.kinds[at].count), true, err
	}
	return starlark.MakeInt(0), true, err
}

// Has answers card in d.
func (d *deck) Has(card starlark.Value) (bool, error) {
	count, _, err := d.Get(card)
	return bool(count.Truth()), err
}

func (d *deck) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, errors.New("decks have no order")
	}
	return (d.String() == other.String()) == (op == syntax.EQL), nil
}
