package live

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// A client is a viewer's other end. It lives in a bubble, where waiting takes no time.
type client struct {
	t        failer
	viewer   *Viewer
	mirror   tilecodec.Mirror
	view     tilecodec.View
	seen     int
	messages [][]byte
}

func join(t failer, hub *Hub, view tilecodec.View) *client {
	viewer, err := hub.Join()
	must(t, err)
	c := &client{t: t, viewer: viewer}
	c.look(view)
	return c
}

func (c *client) send(request tilecodec.Request) {
	data, err := json.Marshal(request)
	must(c.t, err)
	must(c.t, c.viewer.Hear(context.Background(), data))
}

func (c *client) look(view tilecodec.View) {
	c.view = view
	c.send(tilecodec.Request{View: &view})
}

// read takes one message, if one comes soon.
func (c *client) read() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 3*leastFrameGap)
	defer cancel()
	message, err := c.viewer.Next(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	must(c.t, err)
	must(c.t, c.mirror.Apply(message))
	c.messages = append(c.messages, slices.Clone(message))
	if c.seen++; c.seen%tilecodec.ReceiptEvery == 0 {
		c.send(tilecodec.Request{Seen: c.seen})
	}
	return true
}

func (c *client) catchUp() {
	for more := true; more; {
		more = c.read()
	}
}

func (c *client) status() (status Status) {
	must(c.t, json.Unmarshal(c.mirror.News, &status))
	return status
}

// A truth is every cell of every map, read from the game itself.
type truth [][][]tilecodec.Cell

func truthOf(world *nature.World) (all truth) {
	for _, m := range world.Maps() {
		rows := make([][]tilecodec.Cell, m.Plan().Height)
		for y := range rows {
			for x := range m.Plan().Width {
				rows[y] = append(rows[y], grounds[m.At(x, y)])
			}
		}
		for bug := range m.Bugs() {
			rows[bug.Y][bug.X] += tilecodec.Bug(Colour(bug.Lineage))
		}
		all = append(all, rows)
	}
	return all
}

// check holds all that the client has to the truth of the moment that it claims.
func (c *client) check(truths map[Moment]truth) {
	rows := truths[Moment{c.mirror.Tick, c.mirror.Actions}][c.mirror.Map]
	for y, row := range rows {
		for x, want := range row {
			if got, held := c.mirror.At(x, y); held && got != want {
				c.t.Fatal("cell", x, y, "at tick", c.mirror.Tick, "is", got, "and not", want)
			}
		}
	}
}
