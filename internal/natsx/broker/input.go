package broker

import (
	"crypto/tls"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Input holds the options of "ludoprobe broker".
type Input struct {
	Addr    string  `json:"addr" help:"listen at this ADDRESS; port 0 picks a free port"`
	Dir     string  `json:"dir" help:"keep queues and leases in this FOLDER (default: a folder named after the address, in your cache folder)"`
	Auth    string  `json:"auth" env:"LUDOPROBE_BROKER_AUTH" help:"require these CREDENTIALS: user:password, or a token"`
	Cert    op.File `json:"cert" help:"require TLS, using the certificate in this FILE"`
	Key     op.File `json:"key" help:"the FILE with the certificate's private key"`
	Cluster string  `json:"cluster" help:"join a cluster, and listen for the other brokers at this ADDRESS"`
	Peers   op.List `json:"peers" help:"the --cluster ADDRESSES of all the brokers, including this one; at least three"`
	CA      op.File `json:"ca" help:"verify the other brokers with the certificates in this FILE (default: the system's certificates)"`
}

// serverOptions validates the input, and converts it to the NATS server's options.
func (in Input) serverOptions() (*server.Options, error) {
	options := &server.Options{
		JetStream:              true,
		DisableJetStreamBanner: true,
		NoSigs:                 true,
		AuthTimeout:            10, // seconds
		TLSTimeout:             10,
		WriteDeadline:          time.Minute, // a command on a slow link may have many results waiting for it
	}
	var err error
	options.Host, options.Port, err = in.parseListenAddress("addr", in.Addr)
	if err != nil {
		return nil, err
	}
	switch user, password, isPair := strings.Cut(in.Auth, ":"); {
	case !isPair:
		options.Authorization = in.Auth
	case user == "" || password == "":
		return nil, fault.Newf("%s must be user:password, with neither part empty, or a token without a colon",
			fault.Input("auth"))
	default:
		options.Username = user
		options.Password = password
	}
	options.TLSConfig, err = in.tlsConfig()
	if err != nil {
		return nil, err
	}
	if in.Cluster != "" || in.Peers != nil {
		err = in.configureCluster(options)
	}
	return options, err
}

// parseListenAddress parses an address to listen at. Without credentials it accepts only loopback addresses,
// because NATS would otherwise admit anyone who can reach the machine.
func (in Input) parseListenAddress(input fault.Input, address string) (host string, port int, err error) {
	host, port, ok := splitHostPort(address)
	if !ok {
		return "", 0, fault.Newf("%s must be a host and a port, such as 127.0.0.1:4222", input)
	}
	ip, _ := netip.ParseAddr(host)
	isLoopback := ip.IsLoopback() || host == "localhost"
	if in.Auth == "" && !isLoopback {
		return "", 0, fault.Newf("%s %s is open to other machines, so it needs credentials; "+
			"set LUDOPROBE_BROKER_AUTH or %s to user:password", input, address, fault.Input("auth"))
	}
	return host, port, nil
}

func splitHostPort(address string) (host string, port int, ok bool) {
	host, digits, err := net.SplitHostPort(address)
	if err != nil {
		return "", 0, false
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	return host, int(number), err == nil
}

// tlsConfig returns nil if the input does not ask for TLS.
func (in Input) tlsConfig() (*tls.Config, error) {
	switch {
	case !in.Cert.Given() && !in.Key.Given() && !in.CA.Given():
		return nil, nil
	case !in.Cert.Given() || !in.Key.Given():
		return nil, fault.Newf("TLS needs both %s and %s", fault.Input("cert"), fault.Input("key"))
	}
	certificate, err := tls.X509KeyPair(in.Cert.Data, in.Key.Data)
	if err != nil {
		return nil, fault.InField("cert",
			fault.Newf("%s and %s are not a certificate and its key in PEM format: %v", in.Cert.Name, in.Key.Name, err))
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	if in.CA.Given() {
		config.RootCAs, err = natsx.ParseCertPool(in.CA)
	}
	return config, fault.InField("ca", err)
}

// configureCluster adds the options that make the broker part of a cluster.
// Brokers authenticate to each other with the same credentials as clients use.
func (in Input) configureCluster(options *server.Options) error {
	if in.Cluster == "" || len(in.Peers) < 3 {
		return fault.Newf("a cluster needs %s, and %s with at least three addresses, including this broker's",
			fault.Input("cluster"), fault.Input("peers"))
	}
	host, port, err := in.parseListenAddress("cluster", in.Cluster)
	if err != nil {
		return err
	}
	if port == 0 {
		return fault.Newf("%s needs a fixed port that the other brokers know, such as 6222", fault.Input("cluster"))
	}
	options.Cluster = server.ClusterOpts{
		Name:        "ludoprobe",
		Host:        host,
		Port:        port,
		TLSConfig:   options.TLSConfig.Clone(),
		AuthTimeout: options.AuthTimeout,
		TLSTimeout:  options.TLSTimeout,
	}
	var credentials *url.Userinfo
	if in.Auth != "" {
		options.Cluster.Username = "peer"
		options.Cluster.Password = in.Auth
		credentials = url.UserPassword("peer", in.Auth)
	}
	for _, peer := range in.Peers {
		if _, _, ok := splitHostPort(peer); !ok {
			return fault.Newf("each address in %s must be a host and a port, such as 127.0.0.1:6222", fault.Input("peers"))
		}
		options.Routes = append(options.Routes, &url.URL{Scheme: "nats", User: credentials, Host: peer})
	}
	// JetStream identifies a server by its name, which must be unique and must stay the same after a restart.
	hostname, err := os.Hostname()
	options.ServerName = hostname + "/" + in.Cluster
	return err
}
