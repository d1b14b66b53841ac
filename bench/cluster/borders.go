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

// borders listens to all that two nodes say of the default world, young and old.
func borders(w measure.Workshop) {
	const ticks, sides = 500, 8 // each node sends a north and a south side of each map
	r, closeAll := newRig(w)
	defer closeAll()
	startNodes(r, 2)
	table := render.NewTable("<Default world on two nodes", "<From tick", "Bytes a tick per border, one way", "Orders and reports, bytes a tick a zone", "A checkpoint, kB")
	tick := 0
	sample := func(name string, from int) {
		for ; tick <= from; tick += 1000 { // a rig waits two minutes at most for each command
			r.RunWorld(fmt.Sprint("--until ", tick))
		}
		said := overhear(r, func() { r.RunWorld(fmt.Sprint("--until ", from+ticks)) })
		table.Add(name, render.Number(from, 0), render.Number(said["border"]/ticks/sides, 0),
			render.Number((said["obey"]+said["reply"])/ticks/2, 0), render.Number(checkpointSize(r, 2)/1000, 0))
	}
	sample("founders", 0)
	sample("243 genes", 5000)
	for _, growth := range []string{"state", "cell", "cell", "cell", "cell"} {
		r.StartCommand("nature grow --add-" + growth).Result()
	}
	sample("262,144 genes", 7000)
	fmt.Println(table)
	fmt.Println(questions(r))
}

func checkpointSize(r *zonestest.TestCluster, zones int) (bytes int) {
	ctx, db := context.Background(), r.OpenSession().Store
	kept, err := db.Checkpoints(ctx)
	r.Must(err)
	for piece := range zones + 1 {
		data, err := db.Pieces(ctx, kept[0])(piece)
		r.Must(err)
		bytes += len(data)
	}
	return bytes
}

// questions finds what a gateway's requests cost, on their way from the zones and on from the conductor.
func questions(r *zonestest.TestCluster) *render.Table {
	ctx, g := context.Background(), r.OpenGateway(nature.Plan{})
	r.Must(g.SetPace(ctx, live.Pace{Paused: true, Rate: 1}))
	tiles := slices.Collect(tilecodec.Cover(0, 500, 500, 0, 0, 480, 480).Tiles())
	total := func(do func()) (bytes int) {
		for size := range maps.Values(overhear(r, do)) {
			bytes += size
		}
		return bytes
	}
	picture := total(func() { _, err := g.Snapshot(ctx, tiles); r.Must(err) })
	table := render.NewTable("<A gateway's request", "Bytes in all")
	table.Add("a picture, for each tile", render.Number(picture/len(tiles), 0))
	return table
}

// overhear returns the bytes that were sent meanwhile, by the last word of their subjects.
func overhear(r *zonestest.TestCluster, do func()) map[string]int {
	var mutex sync.Mutex
	said, ear := map[string]int{}, connect(r.NATS)
	subscription, err := ear.Subscribe("ludoprobe.world.>", func(m *nats.Msg) {
		mutex.Lock()
		defer mutex.Unlock()
		said[m.Subject[strings.LastIndex(m.Subject, ".")+1:]] += len(m.Data)
	})
	r.Must(cmp.Or(err, ear.Flush()))
	do()
	r.Must(subscription.Drain())
	r.WaitUntil("all is heard", func() bool { return !subscription.IsValid() })
	ear.Close()
	return said
}
