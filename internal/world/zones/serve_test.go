package zones_test

import (
	"encoding/json"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

// bordersView crosses both borders between two zones of the default meadow: at row 250, and where the map wraps.
var bordersView = tilecodec.View{Map: "meadow", X: 30, Y: 240, Width: 64, Height: 280}

// A socketViewer watches bordersView over a server's WebSocket.
type socketViewer struct {
	t       *testing.T
	cluster *zonestest.TestCluster
	conn    *websocket.Conn
	decoder tilecodec.Mirror
	seen    int
}

func connectViewer(t *testing.T, c *zonestest.TestCluster, server *servertest.Server) *socketViewer {
	conn, _, err := websocket.Dial(t.Context(), server.URL+"/api/v1/world/view", nil)
	c.Must(err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	v := &socketViewer{t: t, cluster: c, conn: conn}
	v.send(tilecodec.Request{View: &bordersView})
	return v
}

func (v *socketViewer) send(request tilecodec.Request) {
	data, err := json.Marshal(request)
	v.cluster.Must(err)
	v.cluster.Must(v.conn.Write(v.t.Context(), websocket.MessageText, data))
}

// wantWorld reads messages until the view reaches the world's moment, and then compares their cells.
func (v *socketViewer) wantWorld(world *nature.World) {
	v.t.Helper()
	view := &v.decoder
	for len(view.Tiles) == 0 || view.Tick != world.Tick() || view.Actions != world.Actions() {
		_, message, err := v.conn.Read(v.t.Context())
		v.cluster.Must(err)
		v.cluster.Must(view.Apply(message))
		v.seen++
		if v.seen%tilecodec.AckInterval == 0 {
			v.send(tilecodec.Request{Seen: v.seen})
		}
		if view.Tick > world.Tick() || view.Actions > world.Actions() {
			v.t.Fatalf("the view is ahead of the world, at tick %d and action %d", view.Tick, view.Actions)
		}
	}
	want := live.BlankTiles(slices.Collect(view.Span.Tiles()))
	live.Paint(want, 0, world.Maps()[0], image.Rect(0, 0, 500, 500))
	if !reflect.DeepEqual(view.Tiles, want) {
		v.t.Fatalf("the view at tick %d is wrong", view.Tick)
	}
}

func TestTwoServersShowSameWorldWhenNodeIsLost(t *testing.T) {
	c, _ := newCluster(t)
	flags := []string{"--nats", c.NATS, "--db", c.DB}
	servers := []*servertest.Server{servertest.Start(t, flags...), servertest.Start(t, flags...)}
	viewers := []*socketViewer{connectViewer(t, c, servers[0]), connectViewer(t, c, servers[1])}
	c.StartNode()
	c.StartNode()
	nodes := c.WaitForNodes(2)
	reference, err := nature.New(nature.NewPlan(1))
	c.Must(err)

	const plantJSON = `{"verb":"plant","player":"Ada","map":"meadow","x":40,"y":245,"width":9,"height":9}`
	plant := nature.Action{Verb: nature.Plant, Map: "meadow", X: 40, Y: 245, Width: 9, Height: 9}
	for round := range 6 {
		if round == 3 {
			nodes[0].Kill()
		}
		servers[round%2].Do("POST /api/v1/world/actions", plantJSON).Expect(t, 200)
		servers[1-round%2].Do("POST /api/v1/world/step", "").Expect(t, 200)
		c.Must(reference.Act(plant, nil))
		c.Must(reference.Step(1))
		for _, v := range viewers {
			v.wantWorld(reference)
		}
	}
	if hash := c.RunWorld("--until 6"); hash != reference.Hash() {
		t.Errorf("the hash is %s, want %s", hash, reference.Hash())
	}
	wantExit(t, c.Start("serve", "--addr", "127.0.0.1:0", "--db", c.DB), 1, "nodes are running this world")
}

func TestGatewayReportsItsHealthWithoutTheDatabasesAddress(t *testing.T) {
	c, _ := newCluster(t)
	gatewayLink, nodeLink := c.StartDBProxy(), c.StartDBProxy()
	server := servertest.Start(t, "--nats", c.NATS, "--db", gatewayLink.URL)
	waitForHealth := func(status int, text string) {
		c.WaitUntil("/healthz says "+text, func() bool {
			health := server.Do("GET /healthz", "")
			if strings.Contains(health.Body, "127.0.0.1") || strings.Contains(health.Body, "ludoprobe_test") {
				t.Fatalf("/healthz says %s", health.Body)
			}
			return health.Status == status && strings.Contains(health.Body, text)
		})
	}
	waitForHealth(503, "the world has stopped")
	c.StartNode("--db", nodeLink.URL)
	waitForHealth(200, "ok")

	gatewayLink.SetDown(true)
	waitForHealth(503, "the database server cannot be reached")
	gatewayLink.SetDown(false)
	nodeLink.SetDown(true)
	waitForHealth(503, "the world has stopped: the database server cannot be reached")
	nodeLink.SetDown(false)
	waitForHealth(200, "ok")
}
