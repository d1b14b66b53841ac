package nature_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"sync"

	"github.com/ludoprobe/ludoprobe/games/nature"
)

// Two zones play a world, with channels in place of a network.
func ExampleLedger() {
	plan := nature.NewPlan(1, "garden")
	plan.Maps[0].Width, plan.Maps[0].Height = 40, 40
	world, _ := nature.New(plan)
	var pieces [3]bytes.Buffer
	_ = world.Encode(&pieces[0])
	read := func(piece int) ([]byte, error) { return pieces[piece].Bytes(), nil }

	var zones [2]*nature.Zone
	var inboxes [2]chan []byte
	for i := range zones {
		zones[i], _ = nature.OpenZone(read, i, 2)
		inboxes[i] = make(chan []byte, 1)
	}
	ledger, _ := nature.OpenLedger(read, 2, func(order []byte) ([][]byte, error) {
		reports, failures := make([][]byte, 2), make([]error, 2)
		var both sync.WaitGroup
		for i, zone := range zones {
			swap := nature.Swap(func(borders map[int][]byte) (map[int][]byte, error) {
				inboxes[1-i] <- borders[1-i]
				return map[int][]byte{1 - i: <-inboxes[i]}, nil
			})
			both.Go(func() { reports[i], failures[i] = zone.Obey(order, swap, 1) })
		}
		both.Wait()
		return reports, errors.Join(failures...)
	})
	for range 50 {
		_, _ = ledger.Step(), world.Step(1)
	}

	pieces[0].Reset()
	_, _, _ = ledger.Encode(&pieces[0]), zones[0].Encode(&pieces[1]), zones[1].Encode(&pieces[2])
	joined, err := nature.Join(read)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(joined.Tick(), joined.Hash() == world.Hash())
	// Output: 50 true
}
