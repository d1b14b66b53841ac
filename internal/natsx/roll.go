package natsx

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

// Roll sends a question to all who listen on a subject, and returns their answers.
// Nothing says how many there are, so it waits until none has come for half a second.
func (l *Link) Roll(ctx context.Context, subject string, question []byte) (answers [][]byte, err error) {
	replies, err := l.SubscribeSync(l.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = replies.Unsubscribe() }()
	for err = l.PublishRequest(subject, replies.Subject, question); err == nil; err = ctx.Err() {
		reply, err := replies.NextMsg(500 * time.Millisecond)
		if errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrNoResponders) {
			return answers, nil
		} else if err != nil {
			return nil, err
		}
		answers = append(answers, reply.Data)
	}
	return nil, err
}
