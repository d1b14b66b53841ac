package broker

import (
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Input is what a user says about a broker.
type Input struct {
	Addr    string  `json:"addr" help:"listen at this ADDRESS; port 0 takes any that is free"`
	Dir     string  `json:"dir" help:"keep queues and leases in this FOLDER (default: one for this address, in your cache folder)"`
	Auth    string  `json:"auth" env:"LUDOPROBE_BROKER_AUTH" help:"demand these CREDENTIALS: user:password, or a token"`
	Cert    op.File `json:"cert" help:"show the certificate in this FILE, and demand TLS"`
	Key     op.File `json:"key" help:"the FILE of that certificate's key"`
	Cluster string  `json:"cluster" help:"be one of a cluster, and listen for the other brokers at this ADDRESS"`
	Peers   op.List `json:"peers" help:"the --cluster ADDRESSES of all the brokers, this one too; three or more"`
	CA      op.File `json:"ca" help:"trust the other brokers by the certificates in this FILE (default: the system's)"`
}

func (in Input) options() (*server.Options, error) {
	o := &server.Options{JetStream: true, NoSigs: true, DisableJetStreamBanner: true, AuthTimeout: 10, TLSTimeout: 10}
	var err error
	if o.Host, o.Port, err = in.address("--addr", in.Addr); err != nil {
		return nil, err
	}
	if user, password, isPair := strings.Cut(in.Auth, ":"); !isPair {
		o.Authorization = in.Auth
	} else if o.Username, o.Password = user, password; user == "" || password == "" {
		return nil, fault.Newf("--auth must be user:password, with neither empty, or a token with no colon")
	}
	if o.TLSConfig, err = in.tls(); err != nil {
		return nil, err
	}
	if in.Cluster != "" || in.Peers != nil {
		err = in.join(o)
	}
	return o, err
}

// address is where the broker will listen. NATS itself would let anyone in, on every interface.
func (in Input) address(flag, text string) (host string, port int, err error) {
	if host, port, err = split(flag, text); err != nil {
		return "", 0, err
	}
	if ip, _ := netip.ParseAddr(host); in.Auth == "" && !ip.IsLoopback() && host != "localhost" {
		return "", 0, fault.Newf("%s %s is open to other machines, so it needs credentials; set LUDOPROBE_BROKER_AUTH or --auth to user:password", flag, text)
	}
	return host, port, nil
}

func split(flag, address string) (string, int, error) {
	host, digits, err := net.SplitHostPort(address)
	port, portErr := strconv.ParseUint(digits, 10, 16)
	if errors.Join(err, portErr) != nil {
		return "", 0, fault.Newf("%s must be a host and a port, such as 127.0.0.1:4222", flag)
	}
	return host, int(port), nil
}

func (in Input) tls() (*tls.Config, error) {
	switch {
	case !in.Cert.Given() && !in.Key.Given() && !in.CA.Given():
		return nil, nil
	case !in.Cert.Given() || !in.Key.Given():
		return nil, fault.Newf("TLS needs both --cert and --key")
	}
	certificate, err := tls.X509KeyPair(in.Cert.Data, in.Key.Data)
	if err != nil {
		return nil, fault.Newf("%s and %s are not a certificate and its key, in PEM form: %v", in.Cert.Name, in.Key.Name, err)
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	if in.CA.Given() {
		config.RootCAs, err = natsx.Trust(in.CA)
	}
	return config, err
}

// join makes the broker one of a cluster. Its peers show it the same credentials as its clients do.
func (in Input) join(o *server.Options) (err error) {
	if in.Cluster == "" || len(in.Peers) < 3 {
		return fault.Newf("a cluster needs --cluster, and --peers with three or more addresses, this broker's among them")
	}
	o.Cluster = server.ClusterOpts{Name: "ludoprobe", TLSConfig: o.TLSConfig.Clone(), AuthTimeout: o.AuthTimeout, TLSTimeout: o.TLSTimeout}
	if o.Cluster.Host, o.Cluster.Port, err = in.address("--cluster", in.Cluster); err != nil {
		return err
	}
	if o.Cluster.Port == 0 {
		return fault.Newf("--cluster needs a port that the other brokers know, such as 6222")
	}
	var user *url.Userinfo
	if in.Auth != "" {
		o.Cluster.Username, o.Cluster.Password = "peer", in.Auth
		user = url.UserPassword("peer", in.Auth)
	}
	for _, peer := range in.Peers {
		if _, _, err := split("each of --peers", peer); err != nil {
			return err
		}
		o.Routes = append(o.Routes, &url.URL{Scheme: "nats", User: user, Host: peer})
	}
	// JetStream knows a server by its name, which must be its own and must outlast a restart.
	machine, err := os.Hostname()
	o.ServerName = machine + "/" + in.Cluster
	return err
}
