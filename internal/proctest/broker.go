package proctest

import (
	"net"
	"os"
	"strings"
)

// A Broker is a "ludoprobe broker" process. It keeps its address and its folder when it is restarted.
type Broker struct {
	*Process
	URL string
	dir string
}

// StartBroker starts a broker with these extra flags, and waits until it listens.
func (g ProcessGroup) StartBroker(flags ...string) *Broker {
	g.T.Helper()
	b := &Broker{dir: g.T.TempDir()}
	b.Process = g.Start(append([]string{"broker", "--addr", "127.0.0.1:0", "--dir", b.dir}, flags...)...)
	match := b.WaitForOutput(`listening at (\w+://(\S+))\n`)
	b.URL = match[1]
	b.args[2] = match[2] // so that a restart uses the same port
	return b
}

// Restart kills the broker if it is running, starts it again, and waits until it listens.
func (b *Broker) Restart() {
	b.T.Helper()
	b.Process.Restart()
	b.WaitForOutput("listening at")
}

// Wipe kills the broker, and deletes its stored state.
func (b *Broker) Wipe() {
	b.T.Helper()
	b.Kill()
	if err := os.RemoveAll(b.dir); err != nil {
		b.T.Fatalf("%v", err)
	}
}

// StartNATSCluster starts three brokers as one NATS cluster, and returns a URL that lists them all.
// They may not have elected a leader yet; a client waits for that.
func (g ProcessGroup) StartNATSCluster(flags ...string) (brokers []*Broker, url string) {
	g.T.Helper()
	var reserved []net.Listener // each keeps a port free until its broker starts
	var peers, urls []string
	for range 3 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			g.T.Fatalf("%v", err)
		}
		reserved = append(reserved, listener)
		peers = append(peers, listener.Addr().String())
	}
	for i, peer := range peers {
		_ = reserved[i].Close()
		b := g.StartBroker(append([]string{"--cluster", peer, "--peers", strings.Join(peers, ",")}, flags...)...)
		brokers = append(brokers, b)
		urls = append(urls, b.URL)
	}
	return brokers, strings.Join(urls, ",")
}
