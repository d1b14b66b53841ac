package laboratory

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// maxPartSize is the most points of a sweep that are measured together. A point's parameter values take about
// a kilobyte, so they exist for one part at a time, and are made again when the result is written.
const maxPartSize = 50_000

// Peak memory of a sweep, as measured with bench/limits.
const (
	bytesPerParam     = 130 // for each point of one part
	bytesPerPoint     = 64
	bytesPerMetric    = 28
	bytesPerScattered = 10  // for each varied parameter, and three more, of a point that is not on a grid
	bytesPerChartMark = 100 // for each point of a line
	bytesPerHeatCell  = 600
)

// A pointList is the points of a sweep.
type pointList struct {
	size   int
	values func(i int) lab.Values
	// results have no Values. Solved points come before sampled ones.
	results []lab.Point
}

// point returns a point with its values.
func (l *pointList) point(i int) lab.Point {
	point := l.results[i]
	point.Values = l.values(i)
	return point
}

// measure fills in the results, which are those that one call of [lab.Study.Measure] would give.
func (l *pointList) measure(ctx context.Context, study lab.Study, runs int) error {
	l.results = make([]lab.Point, 0, l.size)
	progress := study.Progress
	study.Progress = func(done, _ int) { progress(len(l.results)+done, l.size) }
	for parts := (l.size-1)/maxPartSize + 1; parts > 0; parts-- {
		values := make([]lab.Values, (l.size-len(l.results))/parts)
		for i := range values {
			values[i] = l.values(len(l.results) + i)
		}
		points, err := study.Measure(ctx, values, runs)
		if err != nil {
			return err
		}
		for _, point := range points {
			point.Values = nil
			l.results = append(l.results, point)
		}
		study.Sample = points[len(points)-1].Runs > 0 // once a point is too large to solve, the rest are sampled
	}
	return nil
}

// checkRoom returns an error if the sweep would not fit in memory, or in a server's response.
func (r *swept) checkRoom(env op.Env, isScattered bool) error {
	size := int64(r.points.size)
	perPoint := bytesPerPoint + len(r.schema.Metrics)*bytesPerMetric
	switch {
	case isScattered:
		perPoint += (len(r.Varied) + 3) * bytesPerScattered
	case isChart(env.Format) && len(r.Varied) == 1:
		perPoint += bytesPerChartMark
	case isChart(env.Format):
		perPoint += bytesPerHeatCell
	}
	part := min(size, maxPartSize) * int64(len(r.schema.Params)) * bytesPerParam
	work := "a sweep of " + render.Count(r.points.size, "point")
	return cmp.Or(
		env.CheckResultSize(size*int64(r.minBytesPerPoint(env.Format)), work),
		memory.Require(part+size*int64(perPoint), work),
	)
}

// minBytesPerPoint returns the fewest bytes that a point can take in a result of the given format.
func (r *swept) minBytesPerPoint(format string) int {
	const (
		csvCell  = len("0,")
		xlsxCell = 2 // its reference, such as B1234, never compresses to less
		svgCell  = 40
	)
	numbers := len(r.Varied) + 3*len(r.shown)
	switch {
	case format == "csv":
		return numbers*csvCell + len("exact\n")
	case format == "xlsx":
		return (numbers + 1) * xlsxCell
	case format == "svg" && len(r.Varied) == 2:
		return svgCell
	case format != "":
		return 0
	}
	shortest := lab.Point{Values: r.points.values(0), Metrics: make([]lab.Estimate, len(r.schema.Metrics))}
	for _, name := range r.Varied {
		shortest.Values[name] = 0
	}
	text, _ := json.Marshal(r.rowOf(shortest)) // finite numbers and strings cannot fail
	return len(text) + len(",")
}
