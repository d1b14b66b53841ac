package natsx

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nuid"
)

const (
	// headerRoom is how many bytes of the server's size limit are reserved for a part's headers.
	headerRoom = 256
	// A window is how much is sent before waiting for the other end. It adapts to take about windowTime, so that
	// pings and heartbeats never wait long behind data, even on a slow link.
	windowTime     = 500 * time.Millisecond
	minFlushWindow = 128 << 10
	// maxWindow keeps a very large message from filling the broker's buffer for a slower subscriber all at once.
	maxWindow = 8 << 20
	// staleAfter is how long an incomplete message is kept after its latest part arrived.
	staleAfter = time.Minute
)

// A PartFormat is a set of headers that says where a part belongs in a split message. There are two formats
// because earlier builds expect a different one in each protocol.
type PartFormat int

const (
	// ByOffset counts bytes, in the headers "Whole: ID", "Offset: OFFSET" and "Size: TOTAL". Batches use it.
	ByOffset PartFormat = iota
	// ByIndex counts parts, in the header "Part: ID INDEX TOTAL". Package rpc uses it.
	ByIndex
)

// A partInfo is the content of a part's headers. Position and total are in the unit that the format counts.
type partInfo struct {
	messageID string
	position  int // from 0
	total     int
}

// length returns how far a part advances the position.
func (f PartFormat) length(part []byte) int {
	if f == ByIndex {
		return 1
	}
	return len(part)
}

func (f PartFormat) encode(info partInfo) nats.Header {
	if f == ByIndex {
		return nats.Header{"Part": {fmt.Sprintf("%s %d %d", info.messageID, info.position, info.total)}}
	}
	return nats.Header{
		"Whole":  {info.messageID},
		"Offset": {strconv.Itoa(info.position)},
		"Size":   {strconv.Itoa(info.total)},
	}
}

// isPart reports whether a message with these headers is a part of a larger one.
func (f PartFormat) isPart(header nats.Header) bool {
	if f == ByIndex {
		return header.Get("Part") != ""
	}
	return header.Get("Whole") != ""
}

func (f PartFormat) decode(header nats.Header) (info partInfo, err error) {
	fields := header.Get("Part")
	if f == ByOffset {
		fields = header.Get("Whole") + " " + header.Get("Offset") + " " + header.Get("Size")
	}
	_, err = fmt.Sscan(fields, &info.messageID, &info.position, &info.total)
	return info, err
}

// Publish sends data of any size, with an optional reply subject. Large data is sent in several parts, which the
// subscriber must pass to an [Assembler] of the same format.
func Publish(conn *nats.Conn, format PartFormat, subject, reply string, data []byte) error {
	partSize := maxPartSize(conn)
	if format == ByOffset { // workers may be on slow links, whereas nodes need a fast one and cannot spare a round trip
		partSize = min(partSize, minFlushWindow)
	}
	if len(data) <= partSize {
		return conn.PublishMsg(&nats.Msg{Subject: subject, Reply: reply, Data: data})
	}
	window := minFlushWindow
	unflushed := 0
	start := time.Now()
	for _, part := range split(format, data, partSize) {
		if unflushed >= window {
			if err := conn.Flush(); err != nil {
				return err
			}
			window = nextWindow(window, time.Since(start), minFlushWindow)
			unflushed = 0
			start = time.Now()
		}
		part.Subject = subject
		part.Reply = reply
		if err := conn.PublishMsg(part); err != nil {
			return err
		}
		unflushed += len(part.Data)
	}
	return nil
}

func maxPartSize(conn *nats.Conn) int { return max(int(conn.MaxPayload())-headerRoom, headerRoom) }

// nextWindow returns the size of the next window, given how long the last one took.
func nextWindow(size int, took time.Duration, minSize int) int {
	switch {
	case took < windowTime/4:
		return min(4*size, maxWindow)
	case took < windowTime:
		return min(size+size/2, maxWindow)
	}
	return max(size/2, minSize)
}

// split cuts data into parts of at most maxSize bytes, which share a new message ID.
func split(format PartFormat, data []byte, maxSize int) []*nats.Msg {
	chunks := slices.Collect(slices.Chunk(data, maxSize))
	info := partInfo{messageID: nuid.Next()}
	for _, chunk := range chunks {
		info.total += format.length(chunk)
	}
	parts := make([]*nats.Msg, len(chunks))
	for i, chunk := range chunks {
		parts[i] = &nats.Msg{Header: format.encode(info), Data: chunk}
		info.position += format.length(chunk)
	}
	return parts
}

// An Assembler joins the parts of messages that [Publish] has split. Parts of different messages may be
// interleaved. It serves one subscription, and is not safe for concurrent use.
type Assembler struct {
	format     PartFormat
	incomplete map[string]partialMessage // by message ID
}

type partialMessage struct {
	data     []byte
	next     int // the position that the next part must have
	lastPart time.Time
}

// NewAssembler returns an assembler for parts in the given format.
func NewAssembler(format PartFormat) *Assembler {
	return &Assembler{format: format, incomplete: map[string]partialMessage{}}
}

// Add takes the next message from the subscription. If that was not split, or is the last part of a message
// whose other parts have all arrived, Add returns the whole data.
//
// NATS delivers one sender's messages in order, so a gap means that a part was lost. The message is then dropped.
func (a *Assembler) Add(msg *nats.Msg) (data []byte, complete bool) {
	maps.DeleteFunc(a.incomplete, func(_ string, m partialMessage) bool { return time.Since(m.lastPart) > staleAfter })
	if !a.format.isPart(msg.Header) {
		return msg.Data, true
	}
	info, err := a.format.decode(msg.Header)
	if err != nil {
		return nil, false
	}
	partial := a.incomplete[info.messageID]
	delete(a.incomplete, info.messageID)
	if info.position == 0 {
		// In earlier builds, package rpc gives all of a sender's messages the same ID.
		partial = partialMessage{}
	}
	if info.position != partial.next {
		return nil, false
	}
	partial.data = append(partial.data, msg.Data...)
	partial.next += a.format.length(msg.Data)
	if partial.next == info.total {
		return partial.data, true
	}
	partial.lastPart = time.Now()
	a.incomplete[info.messageID] = partial
	return nil, false
}
