package lab

import "context"

// A Kind is work that can be done anywhere: a range of the trials that an S describes gives an R.
type Kind[S, R any] struct {
	Name string
	// Open is called once by each worker, so the Runner that it returns may own buffers.
	Open func(spec S) (Runner[R], error)
}

// A Runner runs the trials from lo up to, but not including, hi. Its result must depend on nothing else.
type Runner[R any] func(ctx context.Context, lo, hi int) (R, error)

// A Batch is the trials from Lo up to, but not including, Hi, cut into ranges of Step trials.
// Step belongs to the job and not to the machine, so that sums are rounded alike everywhere.
type Batch struct {
	Lo, Hi int
	Step   int // 0 means 1
}

// Ranges returns how many ranges the batch has.
func (b Batch) Ranges() int {
	if b.Hi <= b.Lo {
		return 0
	}
	return (b.Hi-b.Lo-1)/max(b.Step, 1) + 1
}

// Range returns the bounds of the i-th range.
func (b Batch) Range(i int) (lo, hi int) {
	step := max(b.Step, 1)
	lo = b.Lo + i*step
	return lo, lo + min(step, b.Hi-lo)
}

// A Job is a batch of one Kind, as an Executor sees it.
type Job struct {
	Batch
	Kind string
	Spec any
	Open func() (Runner[any], error)
	// ReadResult returns a range's result that has travelled or was stored. It calls decode with a pointer to fill.
	ReadResult func(decode func(result any) error) (any, error)
}

// An Executor runs a job's ranges in any order and place. It yields their results in order, one at
// a time, and stops at the first error, be it a range's or yield's own.
type Executor interface {
	Execute(ctx context.Context, job Job, yield func(result any) error) error
}

// Run runs a batch of spec's trials and yields each range's result, in order.
// A nil executor means all the cores of this machine.
func (k Kind[S, R]) Run(ctx context.Context, executor Executor, spec S, batch Batch, yield func(R) error) error {
	if executor == nil {
		executor = Pool{}
	}
	job := Job{Batch: batch, Kind: k.Name, Spec: spec, ReadResult: readAs[R]}
	job.Open = func() (Runner[any], error) { return k.open(spec) }
	return executor.Execute(ctx, job, func(result any) error { return yield(result.(R)) })
}

func (k Kind[S, R]) open(spec S) (Runner[any], error) {
	run, err := k.Open(spec)
	return func(ctx context.Context, lo, hi int) (any, error) { return run(ctx, lo, hi) }, err
}

func readAs[T any](decode func(any) error) (any, error) {
	var value T
	err := decode(&value)
	return value, err
}

// An AnyKind is a Kind with its types put aside, as a worker on another machine knows it.
type AnyKind struct {
	Name string
	// Open is the Kind's, for a spec that has travelled. It calls decode with a pointer to fill.
	Open func(decode func(spec any) error) (Runner[any], error)
}

// Any puts the kind's types aside.
func (k Kind[S, R]) Any() AnyKind {
	return AnyKind{k.Name, func(decode func(any) error) (Runner[any], error) {
		var spec S
		if err := decode(&spec); err != nil {
			return nil, err
		}
		return k.open(spec)
	}}
}
