package rpc

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func twoOffices(t *testing.T) (offices [2]*Office) {
	conn := brokertest.Start(t)
	for i := range offices {
		var err error
		offices[i], err = Open(t.Context(), conn, "test")
		must(t, err)
	}
	return offices
}

const double Route[string, string] = "double"

func TestLargeCallsAreAnsweredAndFaultsStayFaults(t *testing.T) {
	o := twoOffices(t)
	must(t, double.Serve(t.Context(), o[0], "desk", func(_ context.Context, text string) (string, error) {
		if text == "" {
			return "", fault.Newf("there is nothing to double")
		}
		return text + text, nil
	}))
	long := strings.Repeat("seven 7", 200_000)
	if got, err := double.Call(t.Context(), o[1], "desk", long); got != long+long {
		t.Errorf("the answer has %d bytes, with error %v", len(got), err)
	}
	if _, err := double.Call(t.Context(), o[1], "desk", ""); !fault.Is(err) {
		t.Errorf("the error is %v", err)
	}
	o[1].Version = "0.0.7"
	if _, err := double.Call(t.Context(), o[1], "desk", "a"); !fault.Is(err) || !strings.Contains(err.Error(), "0.0.7") {
		t.Errorf("to another version, the error is %v", err)
	}
}

func TestACallThatIsSentAgainIsWorkedOnce(t *testing.T) {
	o := twoOffices(t)
	sent := make(chan bool, 100)
	must(t, o[0].Listen(t.Context(), "desk.double", func([]byte) { sent <- true }))
	answers := make(chan string)
	go func() {
		answer, _ := double.Call(t.Context(), o[1], "desk", "a")
		answers <- answer
	}()
	<-sent // and lost, as nobody serves it yet
	var works atomic.Int64
	must(t, double.Serve(t.Context(), o[0], "desk", func(_ context.Context, text string) (string, error) {
		works.Add(1)
		<-sent
		<-sent
		<-sent
		return text + text, nil
	}))
	if answer := <-answers; answer != "aa" || works.Load() != 1 {
		t.Errorf("the answer is %q, after %d works", answer, works.Load())
	}
}

func TestAMessageThatLacksAPartIsDropped(t *testing.T) {
	o := twoOffices(t)
	heard := make(chan string, 2)
	must(t, o[0].Listen(t.Context(), "parts", func(data []byte) { heard <- string(data) }))
	for _, part := range []string{"a 0 3", "a 2 3", "a 1 2", "b 0 2", "a 0 2", "a 1 2"} {
		must(t, o[0].conn.PublishMsg(&nats.Msg{Subject: "test.parts", Header: nats.Header{partHeader: {part}}, Data: []byte(part + ";")}))
	}
	if got := <-heard; got != "a 0 2;a 1 2;" {
		t.Errorf("heard %q", got)
	}
}
