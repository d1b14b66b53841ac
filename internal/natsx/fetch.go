package natsx

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// A broker sends each client one stream of bytes, so a large reply on a slow link holds up every heartbeat behind it.
// [Fetch] avoids that by requesting one part of the reply at a time.

const (
	// rangeHeader on a request gives the offset and size of the part that is wanted. On a reply, it says that the
	// next part must be requested. Earlier builds ignore it, and send or expect all the parts at once.
	rangeHeader = "Range"
	// minFetchSize is the size of the first part. Later parts are larger if the link is fast.
	minFetchSize = 16 << 10
	// fetchTimeout is how long Fetch waits for each part.
	fetchTimeout = 10 * time.Second
)

// Fetch sends a small request, and returns a reply of any size, which the other end must send with [Reply].
func (c *Conn) Fetch(ctx context.Context, subject string, request []byte) ([]byte, error) {
	inbox, err := c.SubscribeSync(c.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = inbox.Unsubscribe() }()

	assembler := NewAssembler(ByOffset)
	size := minFetchSize
	received := 0
	for mustAsk := true; ; {
		start := time.Now()
		if mustAsk {
			header := nats.Header{rangeHeader: {fmt.Sprint(received, size)}}
			err := c.PublishMsg(&nats.Msg{Subject: subject, Reply: inbox.Subject, Header: header, Data: request})
			if err != nil {
				return nil, err
			}
		}
		partCtx, cancel := context.WithTimeout(ctx, fetchTimeout)
		part, err := inbox.NextMsgWithContext(partCtx)
		cancel()
		if err != nil {
			return nil, err
		}
		if data, complete := assembler.Add(part); complete {
			return data, nil
		}
		received += len(part.Data)
		size = nextWindow(size, time.Since(start), minFetchSize)
		mustAsk = part.Header.Get(rangeHeader) != ""
	}
}

// Reply answers a request with the part of the data that [Conn.Fetch] asked for. Any other request gets all of it.
func (c *Conn) Reply(request *nats.Msg, data []byte) error {
	var offset, size int
	_, err := fmt.Sscan(request.Header.Get(rangeHeader), &offset, &size)
	size = min(size, maxPartSize(c.Conn))
	if err != nil || offset < 0 || offset >= len(data) || size <= 0 || size >= len(data) {
		return Publish(c.Conn, ByOffset, request.Reply, "", data)
	}
	header := ByOffset.encode(partInfo{messageID: "reply", position: offset, total: len(data)})
	header.Set(rangeHeader, "more")
	return c.PublishMsg(&nats.Msg{Subject: request.Reply, Header: header, Data: data[offset:min(offset+size, len(data))]})
}
