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

// traffic measures the network traffic, broker time and command time for each second of work by a worker's core. The
// figures are higher on a busy machine, where each task holds less work.
func traffic(w measure.Workspace) {
	table := render.NewTable("<Workload", "Batches", "Tasks", "Bytes a task",
		"A core-second: kB", "ms of the broker", "ms of the command")
	for _, workload := range workloads {
		group, closeAll := newProcessGroup(w)
		broker := group.StartBroker()
		m := newCountingProxy(broker.URL)
		workers := startTwoWorkers(group, m.url())
		listener := connect(broker.URL)
		var tasks, batches atomic.Int64
		measure.Must(queue.Listen(context.Background(), listener, "ludoprobe.tasks.>", func(t queue.Task, _ string) {
			tasks.Add(1)
			batches.Store(int64(t.Batch))
		}))

		command := group.Start(append(strings.Fields(workload.command), "--nats", m.url())...)
		command.Result()
		listener.Close()
		var work time.Duration
		for _, worker := range workers {
			worker.Interrupt()
			work += worker.CPU()
		}
		broker.Interrupt()
		perSecond := func(x float64) string { return render.Number(x/work.Seconds(), 1) }
		table.Add(workload.name, batches.Load(), tasks.Load(), render.Number(int(m.bytes.Load()/tasks.Load()), 0),
			perSecond(float64(m.bytes.Load())/1e3),
			perSecond(broker.CPU().Seconds()*1e3),
			perSecond(command.CPU().Seconds()*1e3))
		measure.Must(m.Close())
		closeAll()
	}
	fmt.Println(table)
}

func connect(url string) *natsx.Conn {
	conn, err := natsx.Input{NATS: url}.Connect(context.Background(), "benchmark", func(string) {})
	measure.Must(err)
	return conn
}

// A countingProxy forwards connections to a broker, and counts the bytes in both directions.
type countingProxy struct {
	net.Listener
	bytes atomic.Int64
}

func newCountingProxy(brokerURL string) *countingProxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	measure.Must(err)
	m := &countingProxy{Listener: listener}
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

func (m *countingProxy) url() string { return "nats://" + m.Addr().String() }

func (m *countingProxy) relay(to, from net.Conn) {
	_, _ = io.Copy(to, io.TeeReader(from, m)) // until either side hangs up
	_ = to.Close()
}

func (m *countingProxy) Write(data []byte) (int, error) {
	m.bytes.Add(int64(len(data)))
	return len(data), nil
}
