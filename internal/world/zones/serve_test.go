package zones_test

import (
	"encoding/json"
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

// A viewer watches the border between two zones of the meadow, and the one at its seam.
type viewer struct {
	conn *websocket.Conn
	tilecodec.Mirror
	read int
}

func view(t *testing.T, r *zonestest.Rig, s *servertest.Server) *viewer {
	conn, _, err := websocket.Dial(t.Context(), s.URL+"/api/v1/world/view", nil)
	r.Must(err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	v := &viewer{conn: conn}
	r.Must(v.send(t, tilecodec.Request{View: &tilecodec.View{Map: "meadow", X: 30, Y: 240, Width: 64, Height: 280}}))
	return v
}

func (v *viewer) send(t *testing.T, request tilecodec.Request) error {
	text, _ := json.Marshal(request)
	return v.conn.Write(t.Context(), websocket.MessageText, text)
}

// follow reads until the view is of the world's moment, and checks it then.
func (v *viewer) follow(t *testing.T, r *zonestest.Rig, world *nature.World) {
	t.Helper()
	for len(v.Tiles) == 0 || v.Tick != world.Tick() || v.Actions != world.Actions() {
		_, message, err := v.conn.Read(t.Context())
		r.Must(err)
		r.Must(v.Apply(message))
		if v.read++; v.read%tilecodec.ReceiptEvery == 0 {
			r.Must(v.send(t, tilecodec.Request{Seen: v.read}))
		}
		if v.Tick > world.Tick() || v.Actions > world.Actions() {
			t.Fatalf("the view is of tick %d and action %d, too late", v.Tick, v.Actions)
		}
	}
	want := live.Blank(slices.Collect(v.Span.Tiles()))
	if live.Paint(want, 0, world.Maps()[0], image.Rect(0, 0, 500, 500)); !reflect.DeepEqual(v.Tiles, want) {
		t.Fatalf("the view of tick %d is wrong", v.Tick)
	}
}

func TestTwoServersShowOneWorldThroughTheLossOfANode(t *testing.T) {
	r, _ := newRig(t)
	flags := []string{"--nats", r.NATS, "--db", r.DB}
	servers := []*servertest.Server{servertest.Start(t, flags...), servertest.Start(t, flags...)}
	viewers := []*viewer{view(t, r, servers[0]), view(t, r, servers[1])}
	r.Node()
	r.Node()
	nodes := r.AwaitDeal(2)
	world, err := nature.New(nature.NewPlan(1))
	r.Must(err)
	for turn := range 6 {
		if turn == 3 {
			nodes[0].Kill()
		}
		servers[turn%2].Ask("POST /api/v1/world/actions", `{"verb":"plant","player":"Ada","map":"meadow","x":40,"y":245,"width":9,"height":9}`).Want(t, 200)
		servers[1-turn%2].Ask("POST /api/v1/world/step", "").Want(t, 200)
		r.Must(world.Act(nature.Action{Verb: nature.Plant, Map: "meadow", X: 40, Y: 245, Width: 9, Height: 9}, nil))
		r.Must(world.Step(1))
		for _, v := range viewers {
			v.follow(t, r, world)
		}
	}
	if hash := r.Hash("--until 6"); hash != world.Hash() {
		t.Errorf("the hash is %s, want %s", hash, world.Hash())
	}
	wantExit(t, r.Start("serve", "--addr", "127.0.0.1:0", "--db", r.DB), 1, "nodes are running this world")
}
