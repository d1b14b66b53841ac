package playtest

import (
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/script/matches"
	"github.com/ludoprobe/ludoprobe/lab"
)

// gamesWonBy returns games that seat 0 wins with an extra chance. Otherwise a random seat wins.
func gamesWonBy(seed lab.Seed, players, count int, extraChance float64) (records matches.Records) {
	random := seed.Rand()
	for range count {
		winner := random.IntN(players)
		if random.Float64() < extraChance {
			winner = 0
		}
		scores := make([]float64, players)
		scores[winner] = 1
		records.Games = append(records.Games, matches.Game{Scores: scores, Moves: 1})
	}
	return records
}

func TestSeatVerdictsAreRarelyWrong(t *testing.T) {
	const playtests = 1000
	var falseAlarms, found int
	for i := range playtests {
		seed, players := lab.Seed(1).Trial(i), 2+i%3
		fair := New(gamesWonBy(seed, players, 200, 0), nil, true).Verdicts.Seats
		if strings.Contains(fair, "Seat ") || strings.Contains(fair, "By score") {
			falseAlarms++
		}
		if New(gamesWonBy(seed, players, 200, 0.35), nil, true).Seats[0].Verdict == "favoured" {
			found++
		}
	}
	t.Logf("%d false alarms and %d advantages found, in %d playtests each", falseAlarms, found, playtests)
	if falseAlarms > playtests/100 || found < playtests*95/100 {
		t.Error("too many verdicts are wrong")
	}
}

func TestASeatThatWinsLessOftenCanBeAheadByScore(t *testing.T) {
	var records matches.Records
	for range 300 {
		for _, lead := range []float64{1, 1, -5} {
			records.Games = append(records.Games, matches.Game{Scores: []float64{lead, -lead}})
		}
	}
	verdict := New(records, nil, true).Verdicts.Seats
	if !strings.Contains(verdict, "Seat 0 is favoured") || !strings.Contains(verdict, "seat 1 is ahead") {
		t.Error(verdict)
	}
}

func TestOptionVerdicts(t *testing.T) {
	for _, c := range []struct {
		games, taken, tied, unrivalled int
		want                           string
	}{
		{games: 1000, want: "never"},
		{games: 10, want: ""},
		{games: 1000, tied: 400, want: ""},
		{games: 1000, taken: 10, unrivalled: 10, want: "rarely"},
		{games: 1000, taken: 400, unrivalled: 400, want: ""},
		{games: 1000, taken: 1000, unrivalled: 1000, want: "always"},
		{games: 1000, taken: 1000, unrivalled: 500, want: ""},
	} {
		// The option is one of two, and is offered once in each game.
		got := optionOf(matches.OptionCount{
			Games: c.games, Offered: c.games, Taken: c.taken, Tied: c.tied, Unrivalled: c.unrivalled,
			ByChance: float64(c.games) / 2, OfferedSquares: float64(c.games),
			TakenSquares: float64(c.taken), OfferedTakenProducts: float64(c.taken),
		})
		if got.Verdict != c.want || got.Interval[0] > got.Share+rounding || got.Interval[1] < got.Share-rounding {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
