package server

import (
	"errors"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
)

// listenOptions say where the server listens, and how visitors reach it.
type listenOptions struct {
	Addr   string `json:"addr" help:"listen at this ADDRESS"`
	LAN    bool   `json:"lan" help:"listen on every interface, and print links for the host and for guests"`
	Public string `json:"public" help:"the public URL of the proxy in front of the server, such as https://play.example.org"`
}

// listen returns the listener, and the host names that the server answers to.
func (p listenOptions) listen() (_ net.Listener, hosts auth.AllowedHosts, err error) {
	host, port, err := net.SplitHostPort(p.Addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return nil, hosts, fault.Newf("--addr is %s; it must be a host and a port, such as 127.0.0.1:8080",
			fault.Quote(p.Addr))
	}
	if hosts.Public, err = p.publicURL(); err != nil {
		return nil, hosts, err
	}
	if p.LAN {
		host = ""
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, hosts, fault.Newf("cannot listen at %s: %v; choose another --addr", p.Addr, failure.Err)
	}
	if machine, _ := os.Hostname(); err == nil && !isLoopback(listener) {
		machine = strings.ToLower(machine)
		hosts.Machine = []string{strings.ToLower(host), machine, machine + ".local"}
	}
	return listener, hosts, err
}

// publicURL returns --public in the form that a browser sends in an Origin header.
func (p listenOptions) publicURL() (*url.URL, error) {
	if p.Public == "" {
		return nil, nil
	}
	u, err := url.Parse(strings.ToLower(p.Public))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" {
		return nil, fault.Newf("--public is %s; it must be a URL with no path, such as https://play.example.org",
			fault.Quote(p.Public))
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(u.Host, defaultPort)}, nil
}

func isLoopback(listener net.Listener) bool { return listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

// visitorURL returns the URL to give to visitors.
func visitorURL(listener net.Listener, hosts auth.AllowedHosts) string {
	if hosts.Public != nil {
		return hosts.Public.String()
	}
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = lanAddress()
	}
	return "http://" + at.String()
}

// lanAddress returns this machine's address on the first network that is up.
func lanAddress() net.IP {
	interfaces, _ := net.Interfaces() // on an error, loopback is used
	for _, network := range interfaces {
		addresses, _ := network.Addrs()
		for _, address := range addresses {
			at, ok := address.(*net.IPNet)
			if ok && network.Flags&net.FlagRunning != 0 && at.IP.To4() != nil && at.IP.IsGlobalUnicast() {
				return at.IP
			}
		}
	}
	return net.IPv4(127, 0, 0, 1)
}
