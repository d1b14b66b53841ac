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

// One viewer in this many decodes its messages. If all did, they would starve the server of cores.
const decodeEvery = 100

type viewerGroup struct {
	viewers  []*viewer
	conns    []*websocket.Conn
	closing  atomic.Bool
	watching sync.WaitGroup
}

type viewer struct {
	bytes atomic.Int64 // read from its socket
	ticks atomic.Int64 // for which it received a message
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

// connectViewers connects count viewers, each with a different view. If there are any, it adds one that never reads.
func connectViewers(s *server, count int) *viewerGroup {
	c := &viewerGroup{}
	for i := range count + min(1, count) {
		v := &viewer{}
		dial := func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := net.Dial(network, address)
			return countingConn{conn, &v.bytes}, err
		}
		options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}}
		conn, _, err := websocket.Dial(context.Background(), s.address+"/api/v1/world/view", options)
		s.must(err)
		cell := i * 104_729 % (500 * 500) // a prime step spreads the views out and repeats none
		mapName := []string{"meadow", "highland"}[i%2]
		view := tilecodec.View{Map: mapName, X: cell % 500, Y: cell / 500, Width: 128, Height: 128}
		s.must(send(conn, tilecodec.Request{View: &view}))
		c.conns = append(c.conns, conn)
		if i < count {
			c.viewers = append(c.viewers, v)
			c.watching.Go(func() {
				if err := v.watch(conn, i%decodeEvery == 0); !c.closing.Load() {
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
		message.Reset()
		if err == nil {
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

type totals struct{ bytes, maxBytes, minTicks int64 }

// takeTotals returns what the viewers have received since the last call.
func (c *viewerGroup) takeTotals() totals {
	t := totals{minTicks: math.MaxInt64}
	for _, v := range c.viewers {
		bytes := v.bytes.Swap(0)
		t.bytes += bytes
		t.maxBytes = max(t.maxBytes, bytes)
		t.minTicks = min(t.minTicks, v.ticks.Swap(0))
	}
	return t
}

func (c *viewerGroup) close() {
	c.closing.Store(true)
	for _, conn := range c.conns {
		_ = conn.CloseNow()
	}
	c.watching.Wait()
}
