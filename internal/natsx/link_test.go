package natsx

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/ludoprobe/ludoprobe/internal/op"
)

func TestURLs(t *testing.T) {
	for text, want := range map[string]string{
		"hub":                             "nats://hub:4222",
		"tls://token@[::1]:5/":            "tls://token@[::1]:5",
		"nats://ada:p@s:s/,%41@hub":       "nats://ada:p%40s%3As%2F,A@hub:4222",
		"nats://ada:pw@a:1, tls://b:2":    "nats://ada:pw@a:1 tls://ada:pw@b:2",
		"nats://a,nats://ada:pw@b":        "nats://a:4222 nats://ada:pw@b:4222",
		"http://ada:secret@hub":           "",
		"nats://ada:secret":               "",
		"nats://ada:secret@":              "",
		"nats://ada:secret@a:1,b:2":       "",
		"nats://ada:secret@hub:port":      "",
		"nats://ada:secret@hub:1/nowhere": "",
	} {
		servers, err := Input{NATS: text}.servers()
		var got []string
		for _, s := range servers {
			got = append(got, s.String())
		}
		if strings.Join(got, " ") != want || (err != nil) != (want == "") || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%s gave %v, with error %v", text, got, err)
		}
	}
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// outsider starts a NATS server that is not our broker, and returns its URL.
func outsider(t *testing.T, options server.Options) string {
	options.Host, options.Port, options.NoSigs, options.AuthTimeout = "127.0.0.1", server.RANDOM_PORT, true, 60
	s := sure(server.NewServer(&options))
	s.Start()
	t.Cleanup(s.Shutdown)
	return s.ClientURL()
}

func TestAServerWithoutJetStreamIsNamedAsThat(t *testing.T) {
	l := sure(Input{NATS: outsider(t, server.Options{})}.Connect(t.Context(), "test", func(string) {}))
	defer l.Close()
	if err := l.Insist(t.Context(), func(ctx context.Context) error { _, err := l.JS.Stream(ctx, "any"); return err }); !strings.Contains(fmt.Sprint(err), "has no JetStream") {
		t.Errorf("got error %v", err)
	}
}

func TestACredentialsFileSignsIn(t *testing.T) {
	operator, account := sure(nkeys.CreateOperator()), sure(nkeys.CreateAccount())
	accounts := &server.MemAccResolver{}
	_ = accounts.Store(sure(account.PublicKey()), sure(jwt.NewAccountClaims(sure(account.PublicKey())).Encode(operator)))
	url := outsider(t, server.Options{TrustedKeys: []string{sure(operator.PublicKey())}, AccountResolver: accounts})
	issuedBy := func(account nkeys.KeyPair) []byte {
		user := sure(nkeys.CreateUser())
		return sure(jwt.FormatUserConfig(sure(jwt.NewUserClaims(sure(user.PublicKey())).Encode(account)), sure(user.Seed())))
	}
	for want, data := range map[string][]byte{
		"<nil>":                     issuedBy(account),
		"refused these credentials": issuedBy(sure(nkeys.CreateAccount())),
		"lab.creds: this is not a NATS credentials file": []byte("hello"),
	} {
		l, err := Input{NATS: url, Creds: op.File{Name: "lab.creds", Data: data}}.Connect(t.Context(), "test", func(string) {})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
		if err == nil {
			l.Close()
		}
	}
}
