// Package playtest turns the records of games between bots into the report of "ludoprobe playtest".
//
// Each part of the report is computed in this file, together with its verdict in words. text.go and page.go lay the
// report out for a terminal and as a web page.
package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/mathx/stats"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/script/matches"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

const (
	// falseAlarmRisk is the chance that a fair game has any seat reported as favoured.
	falseAlarmRisk = 0.005
	// An option is judged only if it was offered in this many games.
	minGamesForVerdict = 20
	// An option is rarely taken if it is clearly below this fraction of the share that a random player would give it.
	rareFraction = 0.25
	// rounding keeps rounding errors from counting as a difference where an interval has no width.
	rounding = 1e-9
)

// A Report is the result of a playtest.
type Report struct {
	Games    int      `json:"games"`
	Verdicts Verdicts `json:"verdicts"`
	Seats    []Seat   `json:"seats"`
	Ladder   []Rung   `json:"ladder"`
	Length   Length   `json:"length"`
	Options  []Choice `json:"options"`
}

// Verdicts answer the report's four questions in words.
type Verdicts struct {
	Seats   string `json:"seats"`
	Ladder  string `json:"ladder"`
	Length  string `json:"length"`
	Options string `json:"options"`
}

// A Performance is how well a seat or a bot did.
type Performance struct {
	Win           float64    `json:"win"`
	Interval      [2]float64 `json:"interval"`
	Score         float64    `json:"score"`
	ScoreInterval [2]float64 `json:"score_interval"`
}

// NewPerformance returns the performance with these estimates.
func NewPerformance(win, score lab.Estimate) Performance {
	return Performance{
		Win: win.Value, Interval: [2]float64{max(win.Low, 0), min(win.High, 1)},
		Score: score.Value, ScoreInterval: [2]float64{score.Low, score.High},
	}
}

// A Seat is one seat's performance.
type Seat struct {
	Seat int `json:"seat"`
	Performance
	Verdict string `json:"verdict" enum:"favoured,disadvantaged,no clear difference"`

	outscores bool // its score is clearly above the mean of all seats
}

// A Rung is one bot's performance when every other seat has the next weaker bot.
type Rung struct {
	Bot     string `json:"bot"`
	Against string `json:"against"`
	Games   int    `json:"games"`
	Performance
	Even     float64 `json:"even" doc:"The share of wins that an equally strong bot would have."`
	Stronger bool    `json:"stronger" doc:"Whether the whole interval is above that share."`
}

// Length describes the number of decisions in a game, and how often games are drawn.
type Length struct {
	Mean          float64     `json:"mean"`
	Interval      [2]float64  `json:"interval"`
	Minimum       int         `json:"minimum"`
	Median        int         `json:"median"`
	Maximum       int         `json:"maximum"`
	Histogram     []LengthBin `json:"histogram"`
	Drawn         float64     `json:"drawn" doc:"The share of games in which several players have the highest score."`
	DrawnInterval [2]float64  `json:"drawn_interval"`
}

// A LengthBin is the share of games that had from Low to High decisions.
type LengthBin struct {
	Low   int     `json:"low"`
	High  int     `json:"high"`
	Share float64 `json:"share"`
}

// A Choice is one place in the rules at which a player chooses.
type Choice struct {
	Where   string   `json:"where" doc:"For a script, the line of its choose or together."`
	Options []Option `json:"options"`
	Never   []string `json:"never" doc:"The options that were never taken."`
	Rarely  []string `json:"rarely" doc:"The options that were taken, but far less often than by a random player."`
	Always  []string `json:"always" doc:"The options that were taken whenever they were offered."`
}

// An Option says how often one option was taken when it was offered.
type Option struct {
	Option   string     `json:"option"`
	Offered  int        `json:"offered"`
	Taken    int        `json:"taken"`
	Share    float64    `json:"share"`
	Interval [2]float64 `json:"interval"`
	Verdict  string     `json:"verdict,omitempty" enum:"never,rarely,always"`
}

// New returns the report on the main series of a playtest, and its ladder.
// Seats are compared only if there are several, and the game gives them scores.
func New(records matches.Records, ladder []Rung, comparesSeats bool) Report {
	r := Report{
		Games:   len(records.Games),
		Seats:   []Seat{},
		Ladder:  append([]Rung{}, ladder...),
		Length:  lengthOf(records.Games, comparesSeats),
		Options: choicesOf(records.Options),
	}
	if comparesSeats {
		r.Seats = seatsOf(records.Games)
	}
	r.Verdicts = Verdicts{r.seatsVerdict(), r.ladderVerdict(), r.lengthVerdict(), r.optionsVerdict()}
	return r
}

// samplesOf returns the wins and the scores of one seat in each game.
func samplesOf(games []matches.Game, seatIn func(game int) int) (wins, scores lab.Sample) {
	for i, game := range games {
		wins.Add(play.WinShare(game.Scores, seatIn(i)))
		scores.Add(game.Scores[seatIn(i)])
	}
	return wins, scores
}

// leadsOf returns how far a seat's score is above the mean of all seats, in each game.
func leadsOf(games []matches.Game, seat int) *lab.Sample {
	var leads lab.Sample
	for _, game := range games {
		var total float64
		for _, score := range game.Scores {
			total += score
		}
		leads.Add(game.Scores[seat] - total/float64(len(game.Scores)))
	}
	return &leads
}

func seatsOf(games []matches.Game) (seats []Seat) {
	players := len(games[0].Scores)
	even := 1 / float64(players)
	strictConfidence := 1 - falseAlarmRisk/float64(players)
	for seat := range players {
		wins, scores := samplesOf(games, func(int) int { return seat })
		s := Seat{
			Seat:        seat,
			Performance: NewPerformance(wins.Mean(lab.Confidence), scores.Mean(lab.Confidence)),
			Verdict:     "no clear difference",
		}
		switch strict := wins.Mean(strictConfidence); {
		case strict.Low > even+rounding:
			s.Verdict = "favoured"
		case strict.High < even-rounding:
			s.Verdict = "disadvantaged"
		}
		s.outscores = leadsOf(games, seat).Mean(strictConfidence).Low > rounding
		seats = append(seats, s)
	}
	return seats
}

// NewRung returns the performance of the first bot of a series, in which the others are all the same.
func NewRung(bots []string, games []matches.Game) Rung {
	wins, scores := samplesOf(games, func(game int) int { return game % len(bots) })
	rung := Rung{
		Bot: bots[0], Against: bots[1], Games: len(games), Even: 1 / float64(len(bots)),
		Performance: NewPerformance(wins.Mean(lab.Confidence), scores.Mean(lab.Confidence)),
	}
	rung.Stronger = rung.Interval[0] > rung.Even+rounding
	return rung
}

func lengthOf(games []matches.Game, countsDraws bool) Length {
	const maxBins = 20
	var moves, draws lab.Sample
	var lengths []int
	for _, game := range games {
		lengths = append(lengths, game.Moves)
		moves.Add(float64(game.Moves))
		winner := slices.Index(game.Scores, slices.Max(game.Scores))
		if countsDraws && play.WinShare(game.Scores, winner) < 1 {
			draws.Add(1)
		} else {
			draws.Add(0)
		}
	}
	slices.Sort(lengths)
	mean, drawn := moves.Mean(lab.Confidence), draws.Mean(lab.Confidence)
	l := Length{
		Mean: mean.Value, Interval: [2]float64{mean.Low, mean.High},
		Minimum: lengths[0], Median: lengths[(len(lengths)-1)/2], Maximum: lengths[len(lengths)-1],
		Drawn: drawn.Value, DrawnInterval: [2]float64{drawn.Low, drawn.High},
	}
	width := (l.Maximum-l.Minimum)/maxBins + 1
	for low := l.Minimum; low <= l.Maximum; low += width {
		first, _ := slices.BinarySearch(lengths, low)
		end, _ := slices.BinarySearch(lengths, low+width)
		l.Histogram = append(l.Histogram, LengthBin{low, low + width - 1, float64(end-first) / float64(len(lengths))})
	}
	return l
}

func choicesOf(counts []matches.OptionCount) []Choice {
	byPlace := map[string]*Choice{}
	for _, count := range counts {
		choice := byPlace[count.Question]
		if choice == nil {
			choice = &Choice{Where: count.Question, Never: []string{}, Rarely: []string{}, Always: []string{}}
			byPlace[count.Question] = choice
		}
		option := optionOf(count)
		choice.Options = append(choice.Options, option)
		switch option.Verdict {
		case "never":
			choice.Never = append(choice.Never, option.Option)
		case "rarely":
			choice.Rarely = append(choice.Rarely, option.Option)
		case "always":
			choice.Always = append(choice.Always, option.Option)
		}
	}
	// Shorter names come first, so that line 9 comes before line 10.
	byLengthThenText := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	choices := []Choice{}
	for _, place := range slices.SortedFunc(maps.Keys(byPlace), byLengthThenText) {
		choice := byPlace[place]
		slices.SortStableFunc(choice.Options, func(a, b Option) int { return cmp.Compare(b.Share, a.Share) })
		choices = append(choices, *choice)
	}
	return choices
}

func optionOf(c matches.OptionCount) Option {
	offered := float64(c.Offered)
	share := float64(c.Taken) / offered
	// Moves in one game resemble each other, so they count as fewer independent ones (Kish's effective sample size).
	// If the share is 0 or 1, its variance tells nothing, and each game counts as one.
	effective := float64(c.Games)
	residuals := c.TakenSquares - float64(2*share*c.OfferedTakenProducts) + float64(share*share*c.OfferedSquares)
	if c.Taken > 0 && c.Taken < c.Offered && residuals > 0 {
		effective = min(share*(1-share)*offered*offered/residuals, offered)
	}
	low, high := stats.Wilson(share*effective, effective, lab.Confidence)
	option := Option{Option: c.Option, Offered: c.Offered, Taken: c.Taken, Share: share, Interval: [2]float64{low, high}}

	byChance := c.ByChance / offered
	timesExpected := byChance * float64(c.Games) // for a random player, if it were offered once in each game
	switch {
	case c.Games < minGamesForVerdict:
	case c.Taken+c.Tied == 0 && timesExpected >= 8: // a random player would miss it once in 3,000 playtests
		option.Verdict = "never"
	case c.Unrivalled == c.Offered:
		option.Verdict = "always"
	case high+float64(c.Tied)/offered < rareFraction*byChance:
		option.Verdict = "rarely"
	}
	return option
}

func percent(share float64) string { return render.Percent(share, 1) }

func percentInterval(ends [2]float64) string { return render.PercentInterval(ends, 1) }

func (r Report) seatsVerdict() string {
	if len(r.Seats) == 0 {
		return "Seats are compared only in a game that has scores for two or more players."
	}
	text := r.winsVerdict()
	for _, s := range r.Seats {
		if s.outscores && s.Verdict != "favoured" { // as in poker, where the size of a win matters
			text += fmt.Sprintf(" By score instead of wins, seat %d is ahead: its mean score is %s (%s).",
				s.Seat, render.Number(s.Score, 3), render.Interval(s.ScoreInterval, 3))
		}
	}
	return text
}

func (r Report) winsVerdict() string {
	even := 1 / float64(len(r.Seats))
	var sentences []string
	var largestGap float64
	for _, s := range r.Seats {
		largestGap = max(largestGap, s.Interval[1]-even, even-s.Interval[0])
		if s.Verdict == "favoured" || s.Verdict == "disadvantaged" && len(r.Seats) > 2 {
			sentences = append(sentences, fmt.Sprintf("Seat %d is %s: it wins %s of the games (%s).",
				s.Seat, s.Verdict, percent(s.Win), percentInterval(s.Interval)))
		}
	}
	if largestGap < rounding {
		return "No seat is favoured: all seats shared the win in every game."
	}
	if sentences == nil {
		return fmt.Sprintf("No seat is clearly favoured. Each is probably within %s points of an even share, %s.",
			render.Number(100*largestGap, 1), percent(even))
	}
	return strings.Join(sentences, " ") + " An even share is " + percent(even) + "."
}

func (r Report) ladderVerdict() string {
	if len(r.Ladder) == 0 {
		return "Skill was not measured. That needs two or more players with scores, and redeal if there are secrets."
	}
	var stronger, level []string
	hasLoss := false
	for _, rung := range r.Ladder {
		switch {
		case rung.Stronger:
			stronger = append(stronger, rung.Bot+" beats "+rung.Against)
		case rung.Interval[1] < rung.Even-1e-9:
			hasLoss = true
			level = append(level, rung.Bot+" loses to "+rung.Against)
		default:
			level = append(level, rung.Bot+" does not clearly beat "+rung.Against)
		}
	}
	switch {
	case stronger == nil && hasLoss:
		return "More skill does not help: " + render.List(level) + "."
	case stronger == nil:
		return "Skill makes no clear difference: no bot clearly beats the one below it. More games may find a difference."
	case level == nil:
		return "Skill matters: each bot beats the one below it."
	}
	return "Skill matters, but not at every level: " + render.List(stronger) + ", but " + render.List(level) + "."
}

func (r Report) lengthVerdict() string {
	l := r.Length
	text := fmt.Sprintf("A game has %s decisions on average (%s). The shortest had %d, and the longest %d.",
		render.Number(l.Mean, 1), render.Interval(l.Interval, 1), l.Minimum, l.Maximum)
	if len(r.Seats) > 0 {
		text += fmt.Sprintf(" The share of drawn games is %s (%s).", percent(l.Drawn), percentInterval(l.DrawnInterval))
	}
	return text
}

func (r Report) optionsVerdict() string {
	const maxNamed = 8
	var sentences []string
	for _, choice := range r.Options {
		for i, names := range [][]string{choice.Never, choice.Rarely, choice.Always} {
			if len(names) > maxNamed {
				names = append(names[:maxNamed:maxNamed], render.Count(len(names)-maxNamed, "other option"))
			}
			if len(names) > 0 {
				sentences = append(sentences, fmt.Sprintf("At %s, when the choice matters, the bots %s take %s.",
					choice.Where, []string{"never", "rarely", "always"}[i], render.List(names)))
			}
		}
	}
	switch {
	case len(r.Options) == 0:
		return "The bots made no choice that mattered."
	case sentences == nil:
		return "No option is clearly useless, and none is always taken."
	}
	return strings.Join(sentences, " ")
}
