package proctest

import (
	"net"
	"os"
	"strings"
)

// A Broker is a broker's process. It keeps its address and its folder through a restart.
type Broker struct {
	*Process
	URL string
	dir string
}

// StartBroker starts a broker with these further flags, and waits until it listens.
func (y ProcessGroup) StartBroker(flags ...string) *Broker {
	y.T.Helper()
	b := &Broker{dir: y.T.TempDir()}
	b.Process = y.Start(append([]string{"broker", "--addr", "127.0.0.1:0", "--dir", b.dir}, flags...)...)
	said := b.WaitForOutput(`listening at (\w+://(\S+))\n`)
	b.URL, b.args[2] = said[1], said[2]
	return b
}

// Restart kills the broker if it runs, starts it again, and waits until it listens.
func (b *Broker) Restart() {
	b.T.Helper()
	b.Process.Restart()
	b.WaitForOutput("listening at")
}

// Wipe kills the broker, and deletes all that it had stored.
func (b *Broker) Wipe() {
	b.T.Helper()
	b.Kill()
	if err := os.RemoveAll(b.dir); err != nil {
		b.T.Fatalf("%v", err)
	}
}

// StartNATSCluster starts three brokers as one NATS cluster, and returns a URL that names them all.
// They may not have elected a leader yet; a link waits for that.
func (y ProcessGroup) StartNATSCluster(flags ...string) (brokers []*Broker, url string) {
	y.T.Helper()
	var held []net.Listener // each until its broker starts, so that nothing else is given its port
	var peers, urls []string
	for range 3 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			y.T.Fatalf("%v", err)
		}
		held, peers = append(held, listener), append(peers, listener.Addr().String())
	}
	for i, peer := range peers {
		_ = held[i].Close()
		b := y.StartBroker(append([]string{"--cluster", peer, "--peers", strings.Join(peers, ",")}, flags...)...)
		brokers, urls = append(brokers, b), append(urls, b.URL)
	}
	return brokers, strings.Join(urls, ",")
}
