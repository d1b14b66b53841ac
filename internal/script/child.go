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
)

// A child is the parent's hold on a process that runs a script.
type child struct {
	process *exec.Cmd
	client  *rpc.Client
	gone    chan struct{}
	death   error // why, once it has gone
	// cancelled is set if a call that was given up has ended it, which is no fault of the other calls.
	cancelled atomic.Bool
}

func startChild(script string, env op.Env) (*child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{process: exec.Command(program), gone: make(chan struct{})}
	c.process.Env = append(os.Environ(), childMark+"=1")
	if env.Workers > 0 {
		c.process.Env = append(c.process.Env, fmt.Sprint("GOMAXPROCS=", min(env.Workers, runtime.GOMAXPROCS(0))))
	}
	requests, inErr := c.process.StdinPipe()
	replies, outErr := c.process.StdoutPipe()
	news, newsErr := c.process.StderrPipe()
	if err := errors.Join(inErr, outErr, newsErr, c.process.Start()); err != nil {
		return nil, fmt.Errorf("could not start a process for %s: %w", script, err)
	}
	c.client = rpc.NewClient(pipes{replies, requests})
	go func() {
		defer close(c.gone)
		limit, crash := relay(news, script, env)
		if err := c.process.Wait(); limit != "" {
			c.death = remoteerr.TooLarge(fault.Atf(script, 0, "%s", limit))
		} else {
			c.death = fmt.Errorf("the process that ran %s ended (%w): %s", script, err, crash)
		}
	}()
	return c, nil
}

// memoryCrash matches what Go's runtime says when it is refused memory, or asked for an absurd amount.
var memoryCrash = regexp.MustCompile(`out of memory|cannot allocate|makeslice|growslice|stack exceeds|pthread_create`)

// relay passes the child's news on until it ends. It returns the limit that ended it, or else the first line of its crash.
func relay(news io.Reader, script string, env op.Env) (limit, crash string) {
	for lines := bufio.NewScanner(news); lines.Scan(); {
		var done, found int
		line := lines.Text()
		if printed, is := strings.CutPrefix(line, printNews); is {
			env.Warn(script + " prints: " + printed)
		} else if _, err := fmt.Sscanf(line, statesNews+"%d %d", &done, &found); err == nil {
			env.Progress("Following states", done, found)
		} else if words, is := strings.CutPrefix(line, lastWords); is {
			limit = words
		} else if memoryCrash.MatchString(line) {
			limit = outOfMemory
		} else if crash == "" {
			crash = line
		}
	}
	return limit, crash
}

// call ends the child if ctx ends first, since nothing else stops a script for sure.
func (c *child) call(ctx context.Context, request Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	defer context.AfterFunc(ctx, c.cancel)()
	var reply Reply
	switch err := c.client.Call("Child.Do", request, &reply); {
	case err != nil:
		c.stop()
		return Reply{}, cmp.Or(ctx.Err(), c.death)
	case ctx.Err() != nil:
		c.cancel() // so that no later call finds it half dead
		return Reply{}, ctx.Err()
	}
	return reply, reply.Error.Err()
}

func (c *child) alive() bool {
	select {
	case <-c.gone:
		return false
	default:
		return true
	}
}

func (c *child) cancel() {
	c.cancelled.Store(true)
	c.stop()
}

func (c *child) stop() {
	_ = c.process.Process.Kill() // it fails only if the child has gone already
	<-c.gone
}
