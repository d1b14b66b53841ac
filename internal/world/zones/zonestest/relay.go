package zonestest

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync"
)

// A Relay stands before a rig's database, which other tests share, so that it can be paused for this one.
type Relay struct {
	// Address is the database's, by way of the relay.
	Address string

	mu      sync.Mutex
	resumed *sync.Cond
	paused  bool
	trigger []byte
}

// NewRelay starts a relay.
func (r *Rig) NewRelay() *Relay {
	address, err := url.Parse(r.database)
	r.Must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.Must(err)
	relay, server := &Relay{}, address.Host
	address.Host = listener.Addr().String()
	relay.Address, relay.resumed = address.String(), sync.NewCond(&relay.mu)
	r.T.Cleanup(func() { _ = listener.Close(); relay.Resume() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay.connect(client, server)
		}
	}()
	return relay
}

func (r *Relay) connect(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	go func() { _, _ = io.Copy(client, server) }()
	for buffer := make([]byte, 64<<10); err == nil; {
		var size int
		size, err = client.Read(buffer)
		r.pass(buffer[:size])
		_, _ = server.Write(buffer[:size])
	}
}

func (r *Relay) pass(data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trigger != nil && bytes.Contains(data, r.trigger) {
		r.paused, r.trigger = true, nil
	}
	for r.paused {
		r.resumed.Wait()
	}
}

// PauseAt holds back all that is sent, from the first message that has some text. The database gets it on Resume.
func (r *Relay) PauseAt(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trigger = []byte(text)
}

// Paused reports whether that text has come.
func (r *Relay) Paused() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.paused
}

// Resume ends a pause.
func (r *Relay) Resume() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.paused, r.trigger = false, nil
	r.resumed.Broadcast()
}
