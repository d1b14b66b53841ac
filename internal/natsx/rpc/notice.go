package rpc

import (
	"context"
	"encoding/json"
)

// A Notice names a kind of message that needs no answer. It travels as JSON.
type Notice[T any] string

// Send is as [Office.Send].
func (n Notice[T]) Send(o *Office, to string, message T) {
	if data, err := json.Marshal(message); err == nil {
		o.Send(to+"."+string(n), data)
	}
}

// Listen is as [Office.Listen]. It passes over what is not a T.
func (n Notice[T]) Listen(ctx context.Context, o *Office, as string, hear func(T)) error {
	return o.Listen(ctx, as+"."+string(n), func(data []byte) {
		var message T
		if json.Unmarshal(data, &message) == nil {
			hear(message)
		}
	})
}
