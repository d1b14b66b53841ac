package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

// borders measures the messages between two nodes that run the default world, at three stages of its evolution.
func borders(w measure.Workspace) {
	const ticks, sides = 500, 8 // each node sends a north and a south border of each map
	c, closeAll := newTestCluster(w)
	defer closeAll()
	startNodes(c, 2)
	table := render.NewTable("<Default world on two nodes", "<From tick",
		"Bytes a tick per border, one way", "Orders and reports, bytes a tick a zone", "A checkpoint, kB")
	tick := 0
	sample := func(name string, from int) {
		for ; tick <= from; tick += 1000 { // the test cluster waits two minutes at most for each command
			c.RunWorld(fmt.Sprint("--until ", tick))
		}
		sent := countBytes(c, func() { c.RunWorld(fmt.Sprint("--until ", from+ticks)) })
		table.Add(name, render.Number(from, 0), render.Number(sent["border"]/ticks/sides, 0),
			render.Number((sent["obey"]+sent["reply"])/ticks/2, 0), render.Number(checkpointSize(c, 2)/1000, 0))
	}
	sample("founders", 0)
	sample("243 genes", 5000)
	for _, growth := range []string{"state", "cell", "cell", "cell", "cell"} {
		c.StartCommand("nature grow --add-" + growth).Result()
	}
	sample("262,144 genes", 7000)
	fmt.Println(table)
	fmt.Println(requestCosts(c))
}

func checkpointSize(c *zonestest.TestCluster, zones int) (bytes int) {
	ctx := context.Background()
	db := c.OpenSession().Store
	checkpoints, err := db.Checkpoints(ctx)
	c.Must(err)
	for piece := range zones + 1 {
		data, err := db.Pieces(ctx, checkpoints[0])(piece)
		c.Must(err)
		bytes += len(data)
	}
	return bytes
}

// requestCosts measures the bytes sent for a gateway's requests, from the zones through the coordinator to the
// gateway.
func requestCosts(c *zonestest.TestCluster) *render.Table {
	ctx := context.Background()
	g := c.OpenGateway(nature.Plan{})
	c.Must(g.SetPace(ctx, live.Pace{Paused: true, Rate: 1}))
	tiles := slices.Collect(tilecodec.Cover(0, 500, 500, 0, 0, 480, 480).Tiles())
	total := func(do func()) (bytes int) {
		for size := range maps.Values(countBytes(c, do)) {
			bytes += size
		}
		return bytes
	}
	snapshot := total(func() {
		_, err := g.Snapshot(ctx, tiles)
		c.Must(err)
	})
	table := render.NewTable("<A gateway's request", "Total bytes")
	table.Add("a snapshot, for each tile", render.Number(snapshot/len(tiles), 0))
	return table
}

// countBytes calls do, and returns the bytes that were sent meanwhile, grouped by the last token of their subjects.
func countBytes(c *zonestest.TestCluster, do func()) map[string]int {
	var mutex sync.Mutex
	sent := map[string]int{}
	listener := connect(c.NATS)
	subscription, err := listener.Subscribe("ludoprobe.world.>", func(m *nats.Msg) {
		mutex.Lock()
		defer mutex.Unlock()
		sent[m.Subject[strings.LastIndex(m.Subject, ".")+1:]] += len(m.Data)
	})
	c.Must(cmp.Or(err, listener.Flush()))
	do()
	c.Must(subscription.Drain())
	c.WaitUntil("every message is counted", func() bool { return !subscription.IsValid() })
	listener.Close()
	return sent
}
