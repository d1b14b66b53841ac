package natsx

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"regexp"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Input holds the options for connecting to NATS. Embed it in an operation's input.
type Input struct {
	NATS  string  `json:"nats" env:"LUDOPROBE_NATS" help:"connect to the broker at this URL, such as nats://user:password@host:4222; separate several URLs with commas"`
	Creds op.File `json:"nats_creds" env:"LUDOPROBE_NATS_CREDS" help:"sign in to the broker with this credentials FILE"`
	CA    op.File `json:"nats_ca" env:"LUDOPROBE_NATS_CA" help:"require TLS, and trust the certificates in this FILE"`
}

// Given reports whether the user named a broker.
func (in Input) Given() bool { return in.NATS != "" }

var (
	// serverPattern captures a server's scheme, user or token, password, host and port. It accepts more than
	// URL syntax does: the password extends to the last @, so its special characters need no escaping.
	serverPattern = regexp.MustCompile(`^(?:(nats|tls)://)?` +
		`(?:([^:]*)(?::([^/].*|/(?:[^/].*)?))?@)?` +
		`([\w.-]+|\[[\w:.]+\])(?::(\d{1,5}))?/?$`)
	// serverSeparator matches only a comma that a scheme follows, since a password may contain commas too.
	serverSeparator = regexp.MustCompile(`,\s*(\w+://)`)
)

// parseServers parses the list of URLs. Its errors never quote a URL, because a mistyped one may have the
// password anywhere in it.
func (in Input) parseServers() ([]url.URL, error) {
	if !in.Given() {
		return nil, fault.Newf(`%s is missing; set it, or LUDOPROBE_NATS, to the URL that "ludoprobe broker" prints`,
			fault.Input("nats"))
	}
	var servers []url.URL
	var credentials *url.Userinfo // carried over to later servers, so that a list needs them only once
	for text := range strings.SplitSeq(serverSeparator.ReplaceAllString(in.NATS, "\n$1"), "\n") {
		match := serverPattern.FindStringSubmatch(strings.TrimSpace(text))
		if match == nil {
			return nil, fault.Newf("%s must have the form nats://user:password@host:port or nats://token@host:port, "+
				"with tls:// for TLS; the credentials and port are optional, and each server in a list needs its "+
				"own nats:// or tls://", fault.Input("nats"))
		}
		scheme, user, password, host, port := match[1], match[2], match[3], match[4], match[5]
		if password != "" {
			credentials = url.UserPassword(unescape(user), unescape(password))
		} else if user != "" {
			credentials = url.User(unescape(user))
		}
		servers = append(servers, url.URL{
			Scheme: cmp.Or(scheme, "nats"),
			User:   credentials,
			Host:   host + ":" + cmp.Or(port, "4222"),
		})
	}
	return servers, nil
}

// unescape decodes percent escapes. Text that is not validly escaped is taken literally.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// securityOptions returns the client options for the credentials file and the certificate file.
func (in Input) securityOptions() ([]nats.Option, error) {
	var options []nats.Option
	if in.Creds.Given() {
		if _, err := nkeys.ParseDecoratedUserNKey(in.Creds.Data); err != nil {
			return nil, fault.InField("nats_creds", fault.Atf(in.Creds.Name, 0,
				"this is not a NATS credentials file; it must contain a user's JWT and seed"))
		}
		options = append(options, nats.UserCredentialBytes(in.Creds.Data))
	}
	if in.CA.Given() {
		trusted, err := ParseCertPool(in.CA)
		if err != nil {
			return nil, fault.InField("nats_ca", err)
		}
		options = append(options, nats.Secure(&tls.Config{RootCAs: trusted, MinVersion: tls.VersionTLS12}))
	}
	return options, nil
}

// ParseCertPool parses a PEM file of trusted certificates.
func ParseCertPool(file op.File) (*x509.CertPool, error) {
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(file.Data) {
		return nil, fault.Atf(file.Name, 0, "this file contains no certificate in PEM format")
	}
	return pool, nil
}
