package client

import (
	"context"
	"errors"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A Gateway is a [live.World] that runs on nodes. It holds nothing of the world, so there may be any number.
type Gateway struct {
	*client
	plan nature.Plan
	stop context.CancelFunc
}

var _ live.World = (*Gateway)(nil)

// GatewayOptions say how a gateway starts.
type GatewayOptions struct {
	Address string                      // of the site's database
	Plan    func() (nature.Plan, error) // for a new world, if that has none
	Pace    *live.Pace                  // nil leaves it as it is
}

// OpenGateway needs no node to be running.
func OpenGateway(ctx context.Context, site zones.Site, options GatewayOptions) (*Gateway, error) {
	ledger, checkpoint, err := readLedger(ctx, site, options.Address, options.Plan)
	if err != nil {
		return nil, err
	}
	g := &Gateway{plan: ledger.Plan()}
	ctx, g.stop = context.WithCancel(ctx)
	if g.client, err = follow(ctx, site, checkpoint); err != nil {
		g.stop()
		return nil, err
	}
	go g.attend(ctx, options.Pace)
	go g.mindSilence(ctx)
	return g, nil
}

func readLedger(ctx context.Context, site zones.Site, address string, plan func() (nature.Plan, error)) (ledger *nature.Ledger, at live.Moment, err error) {
	for {
		newest, err := found(ctx, site.Store, address, plan)
		var pieces nature.Pieces
		if err == nil {
			pieces, err = zones.Pieces(ctx, site.Store, newest.Number)
		}
		if err == nil {
			ledger, err = nature.OpenLedger(pieces, 0, func([]byte) ([][]byte, error) { return nil, nil })
		}
		if !errors.Is(err, zones.ErrOutdated) {
			return ledger, live.Moment{Tick: newest.Tick, Actions: newest.Actions}, err
		}
	}
}

// attend keeps the world moving, once it has the pace that was asked for.
func (g *Gateway) attend(ctx context.Context, pace *live.Pace) {
	for ; ctx.Err() == nil; time.Sleep(zones.Pulse) {
		if pace == nil || g.SetPace(ctx, *pace) == nil {
			pace = nil
			zones.Attend.Send(g.Office, zones.Conductor, zones.None{})
		}
	}
}

// mindSilence tells of the trouble that no news does.
func (g *Gateway) mindSilence(ctx context.Context) {
	for trouble := ""; ctx.Err() == nil; time.Sleep(zones.Pulse) {
		if now := g.Status().Trouble; now != trouble {
			trouble = now
			g.signal()
		}
	}
}

// Plan implements [live.World].
func (g *Gateway) Plan() nature.Plan { return g.plan }

// Status implements [live.World].
func (g *Gateway) Status() live.Status {
	status, _ := g.standing()
	return status
}

// Changed implements [live.World].
func (g *Gateway) Changed() <-chan struct{} { return g.changed }

// Close implements [live.World]. It leaves the site open.
func (g *Gateway) Close() error {
	g.stop()
	return nil
}
