package rpc

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openEndpoints(t *testing.T) (server, client *Endpoint) {
	conn := brokertest.Start(t)
	server, err := Open(t.Context(), conn, "test")
	must(t, err)
	client, err = Open(t.Context(), conn, "test")
	must(t, err)
	return server, client
}

const double Method[string, string] = "double"

func TestCallReturnsLargeResultsAndFaults(t *testing.T) {
	server, client := openEndpoints(t)
	must(t, double.Serve(t.Context(), server, "server", func(_ context.Context, text string) (string, error) {
		if text == "" {
			return "", fault.Newf("there is nothing to double")
		}
		return text + text, nil
	}))
	long := strings.Repeat("seven 7", 200_000)
	if got, err := double.Call(t.Context(), client, "server", long); got != long+long {
		t.Errorf("the result has %d bytes, with error %v", len(got), err)
	}
	if _, err := double.Call(t.Context(), client, "server", ""); !fault.Is(err) {
		t.Errorf("got error %v, want a fault", err)
	}
	client.Version = "0.0.7"
	_, err := double.Call(t.Context(), client, "server", "a")
	if !fault.Is(err) || !strings.Contains(err.Error(), "0.0.7") {
		t.Errorf("a call from another version gave error %v", err)
	}
}

func TestAResentCallRunsOnce(t *testing.T) {
	server, client := openEndpoints(t)
	sent := make(chan bool, 100)
	must(t, server.Subscribe(t.Context(), "server.double", func([]byte) { sent <- true }))
	results := make(chan string)
	go func() {
		result, _ := double.Call(t.Context(), client, "server", "a")
		results <- result
	}()
	<-sent // this attempt is lost, as there is no server yet

	var runs atomic.Int64
	must(t, double.Serve(t.Context(), server, "server", func(_ context.Context, text string) (string, error) {
		runs.Add(1)
		for range 3 {
			<-sent
		}
		return text + text, nil
	}))
	if result := <-results; result != "aa" || runs.Load() != 1 {
		t.Errorf("the result is %q, after %d runs", result, runs.Load())
	}
}

func TestLargeMessagesUseTheHeaderOfEarlierBuilds(t *testing.T) {
	_, client := openEndpoints(t)
	subscription, err := client.conn.SubscribeSync("test.large")
	must(t, err)
	client.Publish("large", make([]byte, client.conn.MaxPayload()))
	first, err := subscription.NextMsg(time.Minute)
	must(t, err)
	if !strings.HasSuffix(first.Header.Get("Part"), " 0 2") {
		t.Errorf("the first part has the headers %v", first.Header)
	}
}
