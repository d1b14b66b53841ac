package script

import (
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/signal"
	"sync/atomic"

	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// childMark is the variable of the environment that makes this program a child.
const childMark = "LUDOPROBE_SCRIPT_CHILD"

// The child's standard error has lines that start with these. Any other is from its crash.
const (
	printNews  = "print: "
	statesNews = "states: "
	lastWords  = "limit: "
)

const mostPrints = 100

// A Request asks the child to load a script, to play a trial for each of the Seeds, or else to solve the game.
// It is exported for net/rpc.
type Request struct {
	Load   *engine.Source
	Values lab.Values

	Seeds []lab.Seed
	Trace bool

	Fractions  bool
	PolicyRows int
}

// A Reply has whichever fields its Request calls for.
type Reply struct {
	Error remoteerr.Error

	Schema   lab.Schema
	Decides  bool
	Rows     []float64
	Events   []engine.Event
	Analysis engine.Analysis
}

// ServeIfChild returns at once, unless this process was started to run a script. Then it does that, and exits.
func ServeIfChild() {
	if os.Getenv(childMark) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // the parent sees Ctrl-C too, and says what follows
	server := rpc.NewServer()
	if err := server.RegisterName("Child", &service{watchdog: startWatchdog()}); err != nil {
		panic(err)
	}
	server.ServeConn(pipes{orphanGuard{}, os.Stdout})
	os.Exit(0)
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

// An orphanGuard is standard input. It ends the child when the parent has gone, whatever the script is doing.
type orphanGuard struct{}

func (orphanGuard) Read(p []byte) (int, error) {
	n, err := os.Stdin.Read(p)
	if err != nil {
		os.Exit(0)
	}
	return n, nil
}

type service struct {
	*watchdog
	game   atomic.Pointer[engine.Game]
	prints atomic.Int64
}

// Do answers a request. Several may be under way at once.
func (s *service) Do(request Request, reply *Reply) error {
	reply.Error = remoteerr.From(s.answer(request, reply))
	reply.Error.IsFault = true // only the script's author can fix an error here
	return nil
}

func (s *service) answer(request Request, reply *Reply) (err error) {
	switch game := s.game.Load(); {
	case request.Load != nil:
		hooks := engine.Hooks{Print: s.print, Watch: s.watch, Progress: func(done, found int) { tell(statesNews, fmt.Sprint(done, found)) }}
		if game, err = engine.Load(*request.Load, hooks); err == nil {
			s.game.Store(game)
			reply.Schema, reply.Decides = game.Schema(), game.HasDecisions()
		}
	case request.Trace:
		reply.Rows, err = game.Play(request.Values, request.Seeds, &reply.Events)
	case request.Seeds != nil:
		reply.Rows, err = game.Play(request.Values, request.Seeds, nil)
	default:
		reply.Analysis, err = game.Solve(request.Values, request.Fractions, request.PolicyRows)
	}
	return err
}

func (s *service) print(message string) {
	if prints := s.prints.Add(1); prints <= mostPrints {
		tell(printNews, engine.Printable(message))
	} else if prints == mostPrints+1 {
		tell(printNews, "(and more, which is left out)")
	}
}

func tell(kind, news string) {
	_, _ = os.Stderr.WriteString(kind + news + "\n") // if the parent has gone, so will we
}
