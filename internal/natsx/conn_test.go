package natsx

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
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

// createStream creates a stream on a server with these options. It returns how many attempts that took.
func createStream(t *testing.T, options server.Options, credentials string) (attempts int, err error) {
	options.StoreDir = t.TempDir()
	url := strings.Replace(startServer(t, options), "://", "://"+credentials, 1)
	conn := must(Input{NATS: url}.Connect(t.Context(), "test", ignoreWarning))
	defer conn.Close()
	err = conn.Retry(t.Context(), func(ctx context.Context) error {
		attempts++
		return conn.WithReplicas(func(replicas int) error {
			_, err := conn.JS.CreateStream(ctx, jetstream.StreamConfig{
				Name: "tasks", Storage: jetstream.MemoryStorage, MaxBytes: 64 << 20, Replicas: replicas,
			})
			return err
		})
	})
	return attempts, err
}

func TestALoneServerWithAClusterNameGetsOneReplica(t *testing.T) {
	options := server.Options{JetStream: true, Cluster: server.ClusterOpts{Name: "lab"}}
	if _, err := createStream(t, options, ""); err != nil {
		t.Error(err)
	}
}

func TestAPermanentRefusalIsNotRetried(t *testing.T) {
	t.Parallel()
	noAPI := &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"$JS.API.>"}}}
	for want, options := range map[string]server.Options{
		"has no JetStream":    {Cluster: server.ClusterOpts{Name: "lab"}},
		"insufficient memory": {JetStream: true, JetStreamMaxMemory: 1 << 20, JetStreamMaxStore: 1 << 20},
		"$JS.API.STREAM.CREATE.tasks\"; give this NATS user that permission": {
			JetStream: true, Users: []*server.User{{Username: "ann", Password: "pw", Permissions: noAPI}},
		},
	} {
		attempts, err := createStream(t, options, "ann:pw@")
		if attempts != 1 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("after %d attempts, got error %v; want one with %q", attempts, err, want)
		}
	}
}

func TestFetchWorksWithEarlierBuilds(t *testing.T) {
	conn := must(Input{NATS: startServer(t, server.Options{})}.Connect(t.Context(), "test", ignoreWarning))
	defer conn.Close()
	data := bytes.Repeat([]byte("0123456789"), 300_000)
	must(conn.Subscribe("new", func(request *nats.Msg) { _ = conn.Reply(request, data) }))
	must(conn.Subscribe("old", func(request *nats.Msg) { _ = Publish(conn.Conn, ByOffset, request.Reply, "", data) }))
	for _, subject := range []string{"new", "old"} {
		if got, err := conn.Fetch(t.Context(), subject, nil); !bytes.Equal(got, data) {
			t.Errorf("fetched %d bytes from the %s build, with error %v", len(got), subject, err)
		}
	}

	// An earlier build asks once, and expects every part.
	inbox := must(conn.SubscribeSync(conn.NewInbox()))
	_ = conn.PublishRequest("new", inbox.Subject, nil)
	assembler := NewAssembler(ByOffset)
	for {
		if got, complete := assembler.Add(must(inbox.NextMsg(time.Minute))); complete {
			if !bytes.Equal(got, data) {
				t.Errorf("an earlier build got %d bytes", len(got))
			}
			return
		}
	}
}
