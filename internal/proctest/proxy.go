package proctest

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// A Proxy is a TCP proxy on loopback that imitates a slow or failing network. It affects only its own clients, so
// tests can share the server behind it.
type Proxy struct {
	// URL is the server's URL, with the proxy's host and port.
	URL string

	server string

	mu        sync.Mutex
	resumed   *sync.Cond
	links     []*link
	down      bool
	paused    bool
	rate      int
	trigger   []byte      // the text that sets off onTrigger, or nil
	onTrigger func(*link) // called with the mutex held, before the message is forwarded
}

// A link is one connection through the proxy.
type link struct {
	client, server net.Conn
	dropped        atomic.Bool // whether data, and the closing of either end, are no longer passed on
	downAtReply    atomic.Bool
}

// StartProxy starts a proxy for the server at a URL.
func StartProxy(t T, serverURL string) *Proxy {
	t.Helper()
	address, err := url.Parse(serverURL)
	if err != nil {
		t.Fatalf("%v", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatalf("%v", err)
	}
	p := &Proxy{server: address.Host}
	address.Host = listener.Addr().String()
	p.URL = address.String()
	p.resumed = sync.NewCond(&p.mu)
	t.Cleanup(func() {
		_ = listener.Close()
		p.Resume()
		p.SetDown(true)
	})
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.connect(client)
		}
	}()
	return p
}

func (p *Proxy) connect(client net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.down {
		if server, err := net.Dial("tcp", p.server); err == nil {
			l := &link{client: client, server: server}
			p.links = append(p.links, l)
			go p.forward(l, client, server)
			go p.forward(l, server, client)
			return
		}
	}
	_ = client.Close()
}

func (p *Proxy) forward(l *link, from, to net.Conn) {
	buffer := make([]byte, 16<<10)
	for {
		size, err := from.Read(buffer)
		if from == l.server && l.downAtReply.Swap(false) {
			p.SetDown(true)
		}
		time.Sleep(p.inspect(l, buffer[:size], from == l.client))
		if !l.dropped.Load() {
			_, _ = to.Write(buffer[:size])
		}
		if err != nil {
			break
		}
	}
	if !l.dropped.Load() {
		_ = to.Close()
	}
}

// inspect looks for the trigger and waits during a pause. It returns how long the data takes at the proxy's rate.
func (p *Proxy) inspect(l *link, data []byte, fromClient bool) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if fromClient && p.trigger != nil && bytes.Contains(data, p.trigger) {
		p.trigger = nil
		p.onTrigger(l)
	}
	for fromClient && p.paused {
		p.resumed.Wait()
	}
	if p.rate == 0 {
		return 0
	}
	return time.Duration(len(data)) * time.Second / time.Duration(p.rate)
}

func (p *Proxy) at(text string, onTrigger func(*link)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trigger = []byte(text)
	p.onTrigger = onTrigger
}

// Throttle limits each direction of each connection to this many bytes a second.
func (p *Proxy) Throttle(rate int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rate = rate
}

// SetDown closes every connection and refuses new ones, as a stopped server would, or accepts them again.
func (p *Proxy) SetDown(down bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = down
	if down {
		for _, l := range p.links {
			_ = l.client.Close()
			_ = l.server.Close()
		}
		p.links = nil
	}
}

// DownAfter lets the next message that contains the text reach the server, and goes down in place of the reply.
func (p *Proxy) DownAfter(text string) { p.at(text, func(l *link) { l.downAtReply.Store(true) }) }

// DropAt loses the next message that contains the text, and everything after it on that connection, without telling
// either end. An empty text matches any message. Other connections still work.
func (p *Proxy) DropAt(text string) { p.at(text, func(l *link) { l.dropped.Store(true) }) }

// PauseAt holds back everything sent to the server, starting with the first message that contains the text.
// An empty text matches any message. The server gets the held data after Resume.
func (p *Proxy) PauseAt(text string) { p.at(text, func(*link) { p.paused = true }) }

// Paused reports whether the pause has started.
func (p *Proxy) Paused() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.paused
}

// Resume ends a pause, or cancels one that has not started.
func (p *Proxy) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = false
	p.trigger = nil
	p.resumed.Broadcast()
}
