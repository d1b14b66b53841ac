package zonestest

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync"
)

// RequestIDKey is the JSON key of a logged action's request ID. Pausing a [DBProxy] at it catches the write
// of an action.
const RequestIDKey = "receipt"

// A DBProxy is a TCP proxy in front of a cluster's database. It lets one test pause the database
// without affecting the other tests that share the server.
type DBProxy struct {
	// Address is the URL of the database through the proxy.
	Address string

	mu      sync.Mutex
	resumed *sync.Cond
	paused  bool
	trigger []byte // the text that starts a pause, or nil
}

// StartDBProxy starts a proxy on a loopback port.
func (c *TestCluster) StartDBProxy() *DBProxy {
	address, err := url.Parse(c.directDB)
	c.Must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	c.Must(err)
	serverHost := address.Host
	address.Host = listener.Addr().String()

	proxy := &DBProxy{Address: address.String()}
	proxy.resumed = sync.NewCond(&proxy.mu)
	c.T.Cleanup(func() {
		_ = listener.Close()
		proxy.Resume()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go proxy.forward(client, serverHost)
		}
	}()
	return proxy
}

// forward copies data in both directions. Only the direction from the client to the server is ever paused.
func (p *DBProxy) forward(client net.Conn, serverHost string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", serverHost)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	go func() { _, _ = io.Copy(client, server) }()

	buffer := make([]byte, 64<<10)
	for {
		size, err := client.Read(buffer)
		p.waitIfPaused(buffer[:size])
		_, _ = server.Write(buffer[:size])
		if err != nil {
			return
		}
	}
}

// waitIfPaused starts a pause if the data contains the trigger, and blocks for as long as any pause lasts.
func (p *DBProxy) waitIfPaused(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.trigger != nil && bytes.Contains(data, p.trigger) {
		p.paused = true
		p.trigger = nil
	}
	for p.paused {
		p.resumed.Wait()
	}
}

// PauseAt holds back everything sent to the database, starting with the first message that contains the text.
// An empty text matches any message. The database gets the held data after Resume.
func (p *DBProxy) PauseAt(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trigger = []byte(text)
}

// Paused reports whether the pause has started.
func (p *DBProxy) Paused() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.paused
}

// Resume ends a pause, or cancels one that has not started.
func (p *DBProxy) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = false
	p.trigger = nil
	p.resumed.Broadcast()
}
