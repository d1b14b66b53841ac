package dispatch

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// These are counted in beats, so that a sleeping laptop counts against nobody.
const (
	forgetAfter = 4  // a worker that is silent
	warnAfter   = 2  // with no worker
	refuseAfter = 3  // with only workers of another version
	giveUpAfter = 30 // with no worker ever; a job that has had one waits for as long as it takes
)

// A crew is the workers that answer a job's notices. It only sizes tasks and explains a wait: JetStream deals the work.
type crew struct {
	members  map[string]member
	cores    int
	stranger *queue.Presence // of another version
	met      bool            // it has had a member
	alone    int             // beats with work and no member
}

type member struct {
	queue.Presence
	silence int
}

func newCrew() crew { return crew{members: map[string]member{}} }

func (c *crew) hear(worker queue.Presence) (joined bool) {
	if worker.Version != version.Number {
		c.stranger = &worker
		return false
	}
	before, known := c.members[worker.Name]
	c.members[worker.Name] = member{Presence: worker}
	c.cores += worker.Cores - before.Cores
	c.met, c.alone = true, 0
	return !known
}

// beat returns news for the user, if there is any.
func (c *crew) beat(needed bool) string {
	for name, m := range c.members {
		if m.silence++; m.silence > forgetAfter {
			c.cores -= m.Cores
			delete(c.members, name)
		} else {
			c.members[name] = m
		}
	}
	if !needed || len(c.members) > 0 {
		c.alone = 0
		return ""
	}
	if c.alone++; c.alone != warnAfter || !c.met && c.stranger != nil {
		return ""
	}
	return fmt.Sprintf(`no worker of version %s is there; waiting for one, which "ludoprobe worker --nats URL" starts`, version.Number)
}

// hopeless returns an error if the job should wait no longer.
func (c *crew) hopeless() error {
	switch {
	case c.met:
	case c.stranger != nil && c.alone >= refuseAfter:
		return fmt.Errorf("worker %s refuses this job, as it has version %s and this is version %s; start a worker of the same version",
			c.stranger.Name, c.stranger.Version, version.Number)
	case c.alone >= giveUpAfter:
		return fmt.Errorf(`no worker came in %v; start one with "ludoprobe worker --nats URL", or leave out --nats`, giveUpAfter*queue.Beat)
	}
	return nil
}

// overlooks reports whether some core is idle, and yet none has a task of this job.
func (c *crew) overlooks() bool {
	idle := false
	for _, m := range c.members {
		if m.Helping {
			return false
		}
		idle = idle || m.Busy < m.Cores
	}
	return idle
}
