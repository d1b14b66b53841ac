package zones

import (
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// The addresses of whichever node conducts, and of all who follow the world.
const (
	Conductor = "conductor"
	Everyone  = "all"
)

const (
	// Announce goes to everyone after each change, and at every Pulse.
	Announce rpc.Notice[News] = "news"
	// Attend goes from each gateway at every Pulse. With none, the world moves only when it is asked to.
	Attend rpc.Notice[None] = "attend"

	// Pulse is how often a conductor or a gateway is heard from.
	Pulse = 250 * time.Millisecond
	// Silence is how soon it is missed.
	Silence = 2 * time.Second
	// Patience is how long a request waits for a world that stands still.
	Patience = time.Minute
)

// News is how the world stands.
type News struct {
	Version string
	// The later of two has the higher epoch, or else the higher serial.
	Epoch, Serial int
	live.Status
	// Ready says that the zones are dealt and have caught up. Until then the status has only its trouble.
	Ready bool
	// Hopeless says that the trouble will last until the user mends it.
	Hopeless bool
}

// An Answer has the news of the moment at which it was made.
type Answer[T any] struct {
	News  News
	Value T
}

// What the conductor does between two ticks.
const (
	Picture   rpc.Route[[]tilecodec.Tile, Answer[[]Painted]] = "picture"
	Find      rpc.Route[live.Search, Answer[[]Bug]]          = "find" // each zone's best
	Survey    rpc.Route[None, Answer[Counts]]                = "survey"
	History   rpc.Route[int, Answer[[]nature.Census]]        = "history"
	Commonest rpc.Route[int, Answer[Portrait]]               = "commonest"

	// These answer with the moment at which they were first carried out.
	Act     rpc.Route[Once[nature.Action], Answer[live.Moment]] = "act"
	SetPace rpc.Route[Once[live.Pace], Answer[live.Moment]]     = "pace"
	Step    rpc.Route[Once[None], Answer[live.Moment]]          = "step"

	// Advance plays for a moment towards a tick, or stays if that is nil. Once there, it gives the number of a checkpoint of it.
	Advance rpc.Route[*int, Answer[int]] = "advance"
)

// Once is a request that is carried out once, though it may reach several conductors in turn.
type Once[T any] struct {
	Receipt string
	What    T
}

// Counts are the parts of a survey.
type Counts struct {
	Growth   []genome.Growth
	Censuses []nature.Census
	Clans    [][][]live.Clan // by zone and map
}

// A Portrait has its genome encoded.
type Portrait struct {
	nature.Portrait
	Genome []byte
}

// EncodeGenome is for a [Bug] or a [Portrait].
func EncodeGenome(g *genome.Genome) ([]byte, error) {
	return genome.Encode(g.Layout(), []*genome.Genome{g})
}
