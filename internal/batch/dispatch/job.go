// Package dispatch is the lab.Executor that sends its ranges to workers, through NATS.
package dispatch

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nuid"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// A Job is the executor of one command's batches. Close it after use.
type Job struct {
	link *natsx.Link
	warn func(string)
	id   string

	life  context.Context
	end   context.CancelFunc
	start func() error
	queue *queue.Queue

	mutex   sync.Mutex
	notice  queue.Notice
	batches map[int]*batch
	crew    crew
	paces   map[string]pace // by kind
}

// NewJob returns an executor for one command, which "status" shows by that name. Many jobs may share a link.
// It sends nothing until its first batch. It calls warn, from any goroutine, with what the user should know.
func NewJob(ctx context.Context, l *natsx.Link, name string, warn func(message string)) *Job {
	j := &Job{link: l, warn: warn, id: nuid.Next(), batches: map[int]*batch{}, crew: newCrew(), paces: map[string]pace{}}
	machine, _ := os.Hostname() // it is only shown
	j.notice = queue.Notice{ID: j.id, Name: name, Machine: machine, Version: version.Number}
	j.life, j.end = context.WithCancel(ctx)
	j.start = sync.OnceValue(j.open)
	return j
}

// Close lets the workers forget the job.
func (j *Job) Close() {
	j.end()
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.notice.Batches > 0 {
		queue.Tell(j.link, queue.Notices, queue.Notice{ID: j.id, Version: version.Number, Ended: true})
	}
}

func (j *Job) open() (err error) {
	if j.queue, err = queue.Open(j.life, j.link, version.Number); err != nil {
		return err
	}
	err = errors.Join(
		queue.Listen(j.life, j.link, queue.Orders.Of(j.id), j.sendOrder),
		queue.Listen(j.life, j.link, queue.Answers.Of(j.id), j.hearAnswer),
		queue.Listen(j.life, j.link, queue.Crew.Of(j.id), j.hearWorker),
		queue.Listen(j.life, j.link, queue.Prints.Of(j.id), func(text, _ string) { j.warn(text) }),
		queue.Listen(j.life, j.link, queue.JobRoll, func(_ any, reply string) { queue.Tell(j.link, reply, j.standing()) }),
	)
	if err == nil {
		j.giveNotice()
		go j.beat()
	}
	return err
}

func (j *Job) beat() {
	for ticks := time.Tick(queue.Beat); ; {
		select {
		case <-j.life.Done():
			return
		case <-ticks:
		}
		connected := j.link.IsConnected() // if not, the link has said so, and workers are not to blame
		j.mutex.Lock()
		news := j.crew.beat(connected && len(j.batches) > 0)
		j.mutex.Unlock()
		if news != "" {
			j.warn(j.link.Name + ": " + news)
		}
		if connected {
			j.giveNotice()
		}
	}
}

func (j *Job) giveNotice() { queue.Ask(j.link, queue.Notices, queue.Crew.Of(j.id), j.standing()) }

func (j *Job) standing() queue.Notice {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	notice := j.notice
	notice.Running = slices.Collect(maps.Keys(j.batches))
	return notice
}

func (j *Job) batch(number int) *batch {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.batches[number]
}

func (j *Job) sendOrder(number int, reply string) {
	var order queue.Order
	if b := j.batch(number); b != nil {
		order = b.order
	}
	queue.Tell(j.link, reply, order)
}

func (j *Job) hearAnswer(answer queue.Answer, _ string) {
	if b := j.batch(answer.Batch); b != nil {
		select {
		case b.answers <- answer:
		case <-b.over:
		}
	}
}

func (j *Job) hearWorker(worker queue.Presence, _ string) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if joined := j.crew.hear(worker); joined {
		for _, b := range j.batches {
			select {
			case b.joined <- struct{}{}:
			default:
			}
		}
	}
}
