package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// traffic finds what a second of a worker's core costs the network, the broker and the command.
// On a busy machine tasks hold less work, so it finds more.
func traffic(w measure.Workshop) {
	table := render.NewTable("<Workload", "Batches", "Tasks", "Bytes a task", "A core-second: kB", "ms of the broker", "ms of the command")
	for _, workload := range workloads {
		yard, closeAll := newYard(w)
		broker := yard.StartBroker()
		m := newMeter(broker.URL)
		workers := twoWorkers(yard, m.url())
		ear := connect(broker.URL)
		var tasks, batches atomic.Int64
		measure.Must(queue.Listen(context.Background(), ear, "ludoprobe.tasks.>", func(t queue.Task, _ string) {
			tasks.Add(1)
			batches.Store(int64(t.Batch))
		}))

		command := yard.Start(append(strings.Fields(workload.command), "--nats", m.url())...)
		command.Result()
		ear.Close()
		var work time.Duration
		for _, worker := range workers {
			worker.Interrupt()
			work += worker.CPU()
		}
		broker.Interrupt()
		perSecond := func(x float64) string { return render.Number(x/work.Seconds(), 1) }
		table.Add(workload.name, batches.Load(), tasks.Load(), render.Number(int(m.bytes.Load()/tasks.Load()), 0),
			perSecond(float64(m.bytes.Load())/1e3), perSecond(broker.CPU().Seconds()*1e3), perSecond(command.CPU().Seconds()*1e3))
		measure.Must(m.Close())
		closeAll()
	}
	fmt.Println(table)
}

func connect(url string) *natsx.Conn {
	l, err := natsx.Input{NATS: url}.Connect(context.Background(), "benchmark", func(string) {})
	measure.Must(err)
	return l
}

// A meter stands before a broker, and counts the bytes that go in and out of it.
type meter struct {
	net.Listener
	bytes atomic.Int64
}

func newMeter(brokerURL string) *meter {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	measure.Must(err)
	m := &meter{Listener: listener}
	go func() {
		for client, err := m.Accept(); err == nil; client, err = m.Accept() {
			broker, err := net.Dial("tcp", strings.TrimPrefix(brokerURL, "nats://"))
			measure.Must(err)
			go m.relay(client, broker)
			go m.relay(broker, client)
		}
	}()
	return m
}

func (m *meter) url() string { return "nats://" + m.Addr().String() }

func (m *meter) relay(to, from net.Conn) {
	_, _ = io.Copy(to, io.TeeReader(from, m)) // until either side hangs up
	_ = to.Close()
}

func (m *meter) Write(data []byte) (int, error) {
	m.bytes.Add(int64(len(data)))
	return len(data), nil
}
