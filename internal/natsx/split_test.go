package natsx

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

func forEachFormat(t *testing.T, test func(*testing.T, PartFormat)) {
	t.Run("ByOffset", func(t *testing.T) { test(t, ByOffset) })
	t.Run("ByIndex", func(t *testing.T) { test(t, ByIndex) })
}

// wantMessages adds the parts in order, and checks which messages they complete.
func wantMessages(t *testing.T, a *Assembler, parts []*nats.Msg, want ...string) {
	t.Helper()
	var got []string
	for _, part := range parts {
		if data, complete := a.Add(part); complete {
			got = append(got, string(data))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got messages %q, want %q", got, want)
	}
}

func TestMessagesOfAnySizeArrive(t *testing.T) {
	const limit = 1024
	const partSize = limit - headerRoom
	conn := must(nats.Connect(startServer(t, server.Options{MaxPayload: limit})))
	defer conn.Close()
	forEachFormat(t, func(t *testing.T, format PartFormat) {
		subscription := must(conn.SubscribeSync(conn.NewInbox()))
		assembler := NewAssembler(format)
		for _, size := range []int{0, partSize, partSize + 1, 2 * partSize, 3*minFlushWindow + 5} {
			sent := bytes.Repeat([]byte("seven 7"), size)[:size]
			if err := Publish(conn, format, subscription.Subject, "inbox", sent); err != nil {
				t.Fatal(err)
			}
			var got []byte
			for complete := false; !complete; {
				msg := must(subscription.NextMsg(time.Minute))
				if msg.Reply != "inbox" {
					t.Fatalf("the reply subject is %q", msg.Reply)
				}
				got, complete = assembler.Add(msg)
			}
			if !bytes.Equal(got, sent) {
				t.Errorf("sent %d bytes, and got %d different ones", size, len(got))
			}
		}
	})
}

func TestInterleavedMessagesAreKeptApart(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format PartFormat) {
		a := split(format, []byte("abcde"), 2)
		b := split(format, []byte("VWXYZ"), 2)
		small := &nats.Msg{Data: []byte("small")}
		parts := []*nats.Msg{a[0], b[0], b[1], small, a[1], b[2], a[2]}
		wantMessages(t, NewAssembler(format), parts, "small", "VWXYZ", "abcde")
	})
}

func TestAMessageWithALostPartIsDropped(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format PartFormat) {
		for lost := range 3 {
			damaged := slices.Delete(split(format, []byte("abcde"), 2), lost, lost+1)
			intact := split(format, []byte("VWXYZ"), 2)
			wantMessages(t, NewAssembler(format), slices.Concat(damaged, intact), "VWXYZ")
		}
		// An outage can take the end of one message and the start of the next.
		a := split(format, []byte("abcde"), 2)
		b := split(format, []byte("VWXYZ"), 2)
		wantMessages(t, NewAssembler(format), []*nats.Msg{a[0], b[1], b[2]})
	})
}

func TestStalePartsAreDiscarded(t *testing.T) {
	forEachFormat(t, func(t *testing.T, format PartFormat) {
		synctest.Test(t, func(t *testing.T) {
			slow := split(format, []byte("abcde"), 2)
			stale := split(format, []byte("VWXYZ"), 2)
			assembler := NewAssembler(format)
			wantMessages(t, assembler, []*nats.Msg{slow[0], stale[0]})
			time.Sleep(staleAfter - time.Second)
			wantMessages(t, assembler, slow[1:2])
			time.Sleep(staleAfter - time.Second)
			wantMessages(t, assembler, slow[2:], "abcde")
			if len(assembler.incomplete) != 0 {
				t.Errorf("the assembler still holds %v", assembler.incomplete)
			}
			wantMessages(t, assembler, stale[1:])
		})
	})
}

func TestHeadersMatchEarlierBuilds(t *testing.T) {
	info := partInfo{messageID: "id", position: 2, total: 5}
	for format, header := range map[PartFormat]nats.Header{
		ByOffset: {"Whole": {"id"}, "Offset": {"2"}, "Size": {"5"}},
		ByIndex:  {"Part": {"id 2 5"}},
	} {
		if got := format.encode(info); !reflect.DeepEqual(got, header) {
			t.Errorf("encoded %v, want %v", got, header)
		}
		if got, err := format.decode(header); got != info {
			t.Errorf("decoded %v as %+v, with error %v", header, got, err)
		}
	}
	if got := split(ByOffset, []byte("abcde"), 2)[2].Header; got.Get("Offset") != "4" || got.Get("Size") != "5" {
		t.Errorf("ByOffset does not count bytes: %v", got)
	}
	if got := must(ByIndex.decode(split(ByIndex, []byte("abcde"), 2)[2].Header)); got.position != 2 || got.total != 3 {
		t.Errorf("ByIndex does not count parts: %+v", got)
	}
}

func TestASenderMayReuseItsMessageID(t *testing.T) {
	var parts []*nats.Msg
	for _, header := range []string{"a 0 3", "a 2 3", "a 1 2", "a 0 3", "b 0 2", "a 0 2", "malformed", "a 1 2"} {
		parts = append(parts, &nats.Msg{Header: nats.Header{"Part": {header}}, Data: []byte(header + ";")})
	}
	wantMessages(t, NewAssembler(ByIndex), parts, "a 0 2;a 1 2;")
}
