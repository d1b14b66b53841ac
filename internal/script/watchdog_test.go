package script

import (
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// The watchdog measures time in checks, so these tests call checkTimeouts themselves and never wait.
const (
	checksToLimit = int(maxCallTime / checkInterval)
	checksOfGrace = int(gracePeriod / checkInterval)
)

// A pausedTrial is a trial of three steps. Each step blocks in print, as it would in a slow built-in function.
type pausedTrial struct {
	watchdog
	paused, resumed chan struct{}
	result          chan error
}

func startPausedTrial(t *testing.T) *pausedTrial {
	const text = `def start(p): return 1
def step(p, state):
    print("slow")
    return finish(x = 1) if state == 3 else state + 1`
	p := &pausedTrial{paused: make(chan struct{}), resumed: make(chan struct{}), result: make(chan error, 1)}
	pause := func(string) {
		p.paused <- struct{}{}
		<-p.resumed
	}
	hooks := engine.Hooks{Print: pause, Progress: func(string, int, int) {}, Watch: p.watch}
	game, err := engine.Load(engine.Source{Name: "slow.star", Text: text}, hooks)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		_, err := game.Play(nil, engine.Normal, []lab.Seed{1}, nil)
		p.result <- err
		close(p.paused)
	}()
	return p
}

// playStep lets the next step last for a number of checks, and reports whether the last check asked for an exit.
func (p *pausedTrial) playStep(checks int) (mustExit bool) {
	if _, running := <-p.paused; !running {
		return false
	}
	p.checkTimeouts() // notices that a new call has started
	for range checks {
		mustExit = p.checkTimeouts()
	}
	p.resumed <- struct{}{}
	return mustExit
}

// finish plays any remaining steps without delay, and returns the trial's error.
func (p *pausedTrial) finish() error {
	for range p.paused {
		p.resumed <- struct{}{}
	}
	return <-p.result
}

func TestTimeLimitAppliesToEachCallSeparately(t *testing.T) {
	trial := startPausedTrial(t)
	for range 3 {
		if trial.playStep(checksToLimit - 1) {
			t.Error("the watchdog asked for an exit before the limit")
		}
	}
	if err := trial.finish(); err != nil {
		t.Error(err)
	}
	for range 2 * (checksToLimit + checksOfGrace) {
		if trial.checkTimeouts() {
			t.Fatal("the watchdog asked for an exit while no script was running")
		}
	}
}

func TestCallIsCancelledAtTheTimeLimit(t *testing.T) {
	trial := startPausedTrial(t)
	trial.playStep(checksToLimit)
	const want = "the script is still running after the limit of 20 seconds; check for an endless loop"
	faults := fault.All(trial.finish())
	if len(faults) != 1 || faults[0].Line == 0 || !strings.HasPrefix(faults[0].Problem, want) {
		t.Errorf("got %v, want a line number and %q", faults, want)
	}
}

func TestProcessMustExitIfACancelledCallOutlastsTheGracePeriod(t *testing.T) {
	const deadline = checksToLimit + checksOfGrace
	for checks, want := range map[int]bool{deadline - 1: false, deadline: true} {
		trial := startPausedTrial(t)
		if got := trial.playStep(checks); got != want {
			t.Errorf("after %d checks, mustExit is %v", checks, got)
		}
		if trial.finish() == nil {
			t.Errorf("after %d checks, the call was not cancelled", checks)
		}
	}
}

func TestParentReadsTheLimitThatEndedTheChild(t *testing.T) {
	stderr := strings.NewReader(printPrefix + "out of memory\n" + limitPrefix + timeLimitMessage + "\n")
	if limit, crash := readStderr(stderr, "slow.star", quietEnv); limit != timeLimitMessage || crash != "" {
		t.Errorf("got the limit %q and the crash %q", limit, crash)
	}
}
