// Package natsx is the one way in which Ludoprobe connects to NATS.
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

// Input is the inputs that say where NATS is. Embed it in an operation's own.
type Input struct {
	NATS  string  `json:"nats" env:"LUDOPROBE_NATS" help:"use the broker at this URL, such as nats://user:password@host:4222, or several with commas between"`
	Creds op.File `json:"nats_creds" env:"LUDOPROBE_NATS_CREDS" help:"sign in to the broker with this credentials FILE"`
	CA    op.File `json:"nats_ca" env:"LUDOPROBE_NATS_CA" help:"trust the certificates in this FILE, and demand TLS"`
}

// Given reports whether the user named a broker.
func (in Input) Given() bool { return in.NATS != "" }

var (
	// serverForm is laxer than a URL: the password runs to the last @, so that it may be typed as it is.
	serverForm = regexp.MustCompile(`^(?:(nats|tls)://)?(?:([^:]*)(?::([^/].*|/(?:[^/].*)?))?@)?([\w.-]+|\[[\w:.]+\])(?::(\d{1,5}))?/?$`)
	nextServer = regexp.MustCompile(`,\s*(\w+://)`)
)

// servers never quotes the URL, since a mistake may have put the password anywhere in it.
func (in Input) servers() (servers []url.URL, err error) {
	if !in.Given() {
		return nil, fault.Newf(`--nats is missing; give the URL that "ludoprobe broker" prints, there or in LUDOPROBE_NATS`)
	}
	var user *url.Userinfo // of the server before, so that a list needs it only once
	for text := range strings.SplitSeq(nextServer.ReplaceAllString(in.NATS, "\n$1"), "\n") {
		parts := serverForm.FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil {
			return nil, fault.Newf("--nats has the form nats://user:password@host:port, or tls://…; a token may stand for the user and password, " +
				"they and the port may be left out, and each of several servers starts with nats:// or tls://")
		}
		if parts[3] != "" {
			user = url.UserPassword(unescape(parts[2]), unescape(parts[3]))
		} else if parts[2] != "" {
			user = url.User(unescape(parts[2]))
		}
		servers = append(servers, url.URL{Scheme: cmp.Or(parts[1], "nats"), User: user, Host: parts[4] + ":" + cmp.Or(parts[5], "4222")})
	}
	return servers, nil
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// security returns the options that the two files call for.
func (in Input) security() (options []nats.Option, err error) {
	if in.Creds.Given() {
		if _, err := nkeys.ParseDecoratedUserNKey(in.Creds.Data); err != nil {
			return nil, fault.Atf(in.Creds.Name, 0, "this is not a NATS credentials file, which holds a user's JWT and seed")
		}
		options = append(options, nats.UserCredentialBytes(in.Creds.Data))
	}
	if in.CA.Given() {
		trusted, err := Trust(in.CA)
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Secure(&tls.Config{RootCAs: trusted, MinVersion: tls.VersionTLS12}))
	}
	return options, nil
}

// Trust reads a file of certificates.
func Trust(file op.File) (*x509.CertPool, error) {
	trusted := x509.NewCertPool()
	if !trusted.AppendCertsFromPEM(file.Data) {
		return nil, fault.Atf(file.Name, 0, "this file holds no certificate in PEM form")
	}
	return trusted, nil
}
