package script

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
)

// A childProcess is the parent's handle on a process that runs a script. The other side is in child.go.
type childProcess struct {
	cmd     *exec.Cmd
	client  *rpc.Client
	exited  chan struct{}
	exitErr error // why the process ended; set before exited is closed
	// cancelled is set if the process was killed because a call's context ended.
	cancelled atomic.Bool
}

func startChild(scriptName string, env op.Env) (*childProcess, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), childEnvVar+"=1", fmt.Sprint(memory.LimitVariable, "=", childMemoryLimit()>>20))
	if env.Workers > 0 {
		cmd.Env = append(cmd.Env, fmt.Sprint("GOMAXPROCS=", min(env.Workers, runtime.GOMAXPROCS(0))))
	}
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	stderr, stderrErr := cmd.StderrPipe()
	if err := errors.Join(stdinErr, stdoutErr, stderrErr, cmd.Start()); err != nil {
		return nil, fmt.Errorf("could not start a process for %s: %w", scriptName, err)
	}

	c := &childProcess{cmd: cmd, client: rpc.NewClient(pipeConn{stdout, stdin}), exited: make(chan struct{})}
	go func() {
		defer close(c.exited)
		limitMessage, crashMessage := readStderr(stderr, scriptName, env)
		waitErr := cmd.Wait()
		switch {
		case limitMessage == outOfMemoryMessage:
			c.exitErr = outOfMemoryError(scriptName)
		case limitMessage != "":
			c.exitErr = remoteerr.TooLarge(fault.Atf(scriptName, 0, "%s", limitMessage))
		default:
			c.exitErr = fmt.Errorf("the process that ran %s ended (%w): %s", scriptName, waitErr, crashMessage)
		}
	}()
	return c, nil
}

// outOfMemoryError lets a study sample the game instead only if the script had the full limit.
// Otherwise a result would depend on the machine's memory.
func outOfMemoryError(scriptName string) error {
	if limit := childMemoryLimit(); limit < maxMemory {
		return fault.InFile(scriptName, memory.Exceeded(limit))
	}
	return remoteerr.TooLarge(
		fault.Atf(scriptName, 0, "the script needs more than the limit of %d GiB of memory", maxMemory>>30))
}

// outOfMemoryCrash matches what Go's runtime or its race detector prints when an allocation fails or is too large.
// Go 1.26's garbage collector does not check the allocation of its queue, and crashes in tryDrain if that fails.
var outOfMemoryCrash = regexp.MustCompile(
	`out of memory|cannot allocate|failed to allocate|makeslice|growslice|stack exceeds|pthread_create|` +
		`^runtime\.\(\*spanQueue\)\.tryDrain`)

// readStderr forwards the child's prints and progress to env, and counts its memory, until the child exits.
// It returns the message of the limit that the child exceeded, if any, and the first line of any other output.
func readStderr(stderr io.Reader, scriptName string, env op.Env) (limitMessage, crashMessage string) {
	var childMemory memory.Child
	defer childMemory.Set(0)
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		line := lines.Text()
		var task string
		var done, total int
		var mib int64
		if printed, ok := strings.CutPrefix(line, printPrefix); ok {
			env.Warn(scriptName + " prints: " + printed)
		} else if _, err := fmt.Sscanf(line, progressPrefix+"%q %d %d", &task, &done, &total); err == nil {
			env.Progress(task, done, total)
		} else if _, err := fmt.Sscanf(line, memoryPrefix+"%d", &mib); err == nil {
			childMemory.Set(mib << 20)
		} else if message, ok := strings.CutPrefix(line, limitPrefix); ok {
			limitMessage = message
		} else if outOfMemoryCrash.MatchString(line) {
			limitMessage = outOfMemoryMessage
		} else if crashMessage == "" {
			crashMessage = line
		}
	}
	return limitMessage, crashMessage
}

// call sends one request. If ctx ends first, it kills the child, which is the only sure way to stop a script.
func (c *childProcess) call(ctx context.Context, request Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	stopWatching := context.AfterFunc(ctx, c.cancel)
	defer stopWatching()

	var reply Reply
	if err := c.client.Call("Child.Do", request, &reply); err != nil {
		c.kill()
		return Reply{}, cmp.Or(ctx.Err(), c.exitErr)
	}
	if err := ctx.Err(); err != nil {
		c.cancel() // waits for the exit, so that the next call does not use a child that is being killed
		return Reply{}, err
	}
	return reply, reply.Error.Err()
}

func (c *childProcess) isRunning() bool {
	select {
	case <-c.exited:
		return false
	default:
		return true
	}
}

func (c *childProcess) cancel() {
	c.cancelled.Store(true)
	c.kill()
}

// kill ends the process and waits for it.
func (c *childProcess) kill() {
	_ = c.cmd.Process.Kill() // fails only if the process has already exited
	<-c.exited
}
