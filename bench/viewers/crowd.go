package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// One viewer in this many decodes its messages. All of them would take the cores that the server needs.
const decodeEvery = 100

type crowd struct {
	viewers  []*viewer
	conns    []*websocket.Conn
	leaving  atomic.Bool
	watching sync.WaitGroup
}

type viewer struct {
	bytes atomic.Int64 // read from its socket
	ticks atomic.Int64 // for which it had a message
}

type countingConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c countingConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	c.bytes.Add(int64(n))
	return n, err
}

// gather connects some viewers, no two of which have the same view, and then one that never reads.
func gather(s *server, count int) *crowd {
	c := &crowd{}
	for i := range count + min(1, count) {
		v := &viewer{}
		client := &http.Client{Transport: &http.Transport{DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := net.Dial(network, address)
			return countingConn{conn, &v.bytes}, err
		}}}
		conn, _, err := websocket.Dial(context.Background(), s.address+"/api/v1/world/view", &websocket.DialOptions{HTTPClient: client})
		s.must(err)
		cell := i * 104_729 % (500 * 500) // a prime, so the corners are spread and none comes twice
		s.must(send(conn, tilecodec.Request{View: &tilecodec.View{Map: []string{"meadow", "highland"}[i%2], X: cell % 500, Y: cell / 500, Width: 128, Height: 128}}))
		if c.conns = append(c.conns, conn); i < count {
			c.viewers = append(c.viewers, v)
			c.watching.Go(func() {
				if err := v.watch(conn, i%decodeEvery == 0); !c.leaving.Load() {
					s.must(err)
				}
			})
		}
	}
	return c
}

func send(conn *websocket.Conn, request tilecodec.Request) error {
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return conn.Write(context.Background(), websocket.MessageText, data)
}

func (v *viewer) watch(conn *websocket.Conn, decoding bool) error {
	var mirror tilecodec.Mirror
	var message bytes.Buffer
	var lastTick uint64
	for seen := 1; ; seen++ {
		_, reader, err := conn.Reader(context.Background())
		if message.Reset(); err == nil {
			_, err = message.ReadFrom(reader)
		}
		if err == nil && decoding {
			err = mirror.Apply(message.Bytes())
		}
		if err == nil && seen%tilecodec.AckInterval == 0 {
			err = send(conn, tilecodec.Request{Seen: seen})
		}
		if err != nil {
			return err
		}
		if tick, _ := binary.Uvarint(message.Bytes()); tick != lastTick {
			lastTick = tick
			v.ticks.Add(1)
		}
	}
}

type tally struct{ bytes, mostBytes, fewestTicks int64 }

// tally says what the viewers have had since it was last called.
func (c *crowd) tally() tally {
	t := tally{fewestTicks: math.MaxInt64}
	for _, v := range c.viewers {
		bytes := v.bytes.Swap(0)
		t = tally{t.bytes + bytes, max(t.mostBytes, bytes), min(t.fewestTicks, v.ticks.Swap(0))}
	}
	return t
}

func (c *crowd) disperse() {
	c.leaving.Store(true)
	for _, conn := range c.conns {
		_ = conn.CloseNow()
	}
	c.watching.Wait()
}
