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

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ignoreWarning(string) {}

// startServer starts a NATS server with options that our broker does not offer, and returns its URL.
func startServer(t *testing.T, options server.Options) string {
	options.Host = "127.0.0.1"
	options.Port = server.RANDOM_PORT
	options.NoSigs = true
	options.AuthTimeout = 60
	s := must(server.NewServer(&options))
	s.Start()
	t.Cleanup(s.Shutdown)
	return s.ClientURL()
}

func TestAServerWithoutJetStreamIsReported(t *testing.T) {
	conn := must(Input{NATS: startServer(t, server.Options{})}.Connect(t.Context(), "test", ignoreWarning))
	defer conn.Close()
	err := conn.Retry(t.Context(), func(ctx context.Context) error {
		_, err := conn.JS.Stream(ctx, "any")
		return err
	})
	if !strings.Contains(fmt.Sprint(err), "has no JetStream") {
		t.Errorf("got error %v", err)
	}
}

func TestACredentialsFileSignsIn(t *testing.T) {
	operator := must(nkeys.CreateOperator())
	account := must(nkeys.CreateAccount())
	accountKey := must(account.PublicKey())
	accounts := &server.MemAccResolver{}
	_ = accounts.Store(accountKey, must(jwt.NewAccountClaims(accountKey).Encode(operator)))
	url := startServer(t, server.Options{TrustedKeys: []string{must(operator.PublicKey())}, AccountResolver: accounts})

	issuedBy := func(account nkeys.KeyPair) []byte {
		user := must(nkeys.CreateUser())
		token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
		return must(jwt.FormatUserConfig(token, must(user.Seed())))
	}
	for want, data := range map[string][]byte{
		"<nil>":                     issuedBy(account),
		"refused these credentials": issuedBy(must(nkeys.CreateAccount())),
		"lab.creds: this is not a NATS credentials file": []byte("hello"),
	} {
		in := Input{NATS: url, Creds: op.File{Name: "lab.creds", Data: data}}
		conn, err := in.Connect(t.Context(), "test", ignoreWarning)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
		if err == nil {
			conn.Close()
		}
	}
}
