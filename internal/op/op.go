// Package op defines an operation: one thing that a user asks for, apart from how they ask.
// A front end, such as the command line, makes its flags, help and output from an Op alone.
package op

import (
	"context"
	"io"
	"io/fs"
	"log/slog"
	"reflect"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// MaxFileSize is the most bytes that an input file may have, unless its [Input] says otherwise.
const MaxFileSize = 16 << 20

// A File is the contents of a user's file. Its name is for messages only.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Given reports whether the user named a file at all.
func (f File) Given() bool { return f.Name != "" }

// A TextOrFile is an input that may be typed in place, or kept in a file. Only one of its fields is set.
type TextOrFile struct {
	Text string `json:"text,omitempty"`
	File File   `json:"file,omitzero"`
}

// Given reports whether the user gave either.
func (t TextOrFile) Given() bool { return t.Text != "" || t.File.Given() }

// NamedFiles are files that are each given as name=path.
type NamedFiles []NamedFile

// A NamedFile is one of those.
type NamedFile struct {
	Name string `json:"name"`
	File File   `json:"file"`
}

// A List is items that may be written with commas between them.
type List []string

// A Folder is a user's folder, open for reading. Its name is for messages only.
type Folder struct {
	Name string
	FS   fs.FS
}

// Env is what an operation may use besides its input. Nothing in it changes a result.
type Env struct {
	Executor lab.Executor
	Workers  int    // the cores for work that has state, and so cannot go to the Executor
	Kernel   string // "" or "auto" for the fastest that the processor has
	Format   string // that the result will be saved as, if any, so that what cannot be drawn is refused before the work
	ByGuest  bool   // a server's guest asks, so a size that would take gigabytes is refused
	Progress func(task string, done, total int)
	Warn     func(message string)
	Naming   fault.Naming // how the front end names inputs in warnings; nil for ordinary words
	// Kept says what has been stored for good so far, for the user to be told if the work is stopped.
	Kept func(what string)

	// A service has no result. It says what its user needs, such as its address, and logs the rest.
	Say func(text string)
	Log *slog.Logger
}

// Warnf formats a warning as [fault.Newf] does, so it can mention inputs.
func (e Env) Warnf(format string, args ...any) {
	name := e.Naming
	if name == nil {
		name = fault.Mention.String
	}
	e.Warn(fault.Describe(fault.Newf(format, args...), name))
}

// About describes an operation to a front end.
type About struct {
	Name    string // within its topic, such as "play"
	Summary string // one line
	Help    string // what a new user needs beyond the summary
	Example string // real command lines

	Parallel bool // it uses Env.Executor or Env.Workers
	Batched  bool // it uses Env.Executor, so its work can go to other machines, and be resumed
	Tuned    bool // it uses Env.Kernel
	Costly   bool // it may take gigabytes, so a server keeps it from guests
	Service  bool // it runs until it is stopped; see [DefineService]
	Output   Output
}

// Output says what an operation can save. The zero value saves nothing.
type Output struct {
	Help string

	// Formats are the file extensions that its Result, a Saver, can be saved as.
	Formats []string
	// Repeatable is set if one run may be saved in several files.
	Repeatable bool
	// Precious is set if the user will edit that file, so that an existing one must not be replaced.
	Precious bool

	// Claim is set instead if its Result is a FolderSaver. It lists the files of an existing
	// folder that an earlier run left and that may go, or fails if any other is in the way.
	Claim func(Folder) (own []string, err error)
}

// A Result is what an operation returns. Its JSON form is the --json document.
type Result interface {
	Text() string // the same for people
}

// A Saver is a Result that can be saved as a file, in any of Output.Formats.
type Saver interface {
	Save(ctx context.Context, env Env, format string, w io.Writer) error
}

// A FolderSaver is a Result that is saved as many files, named by paths with slashes.
type FolderSaver interface {
	SaveFolder(ctx context.Context, env Env, save func(name string, data []byte) error) error
}

// A Shaped value has a JSON form other than its fields'. Shapes returns a value of each type that it may be written as.
type Shaped interface {
	Shapes() []any
}

// A Verdict is a Result that is shown in full, and may still count as a failure.
type Verdict interface {
	Failure() error
}

// An Op is an operation with its types put aside, so that all fit in one list.
type Op struct {
	About
	Result reflect.Type
	// NewCall returns a call whose inputs have their defaults.
	NewCall func() Call
}

// A Topic is the operations of one game, such as "goblins". Those of a topic with no name stand alone.
type Topic struct {
	Name, Summary string
	Example       string // the command line to try first
	Ops           []Op
	Models        []lab.Model
	// Kinds lists all that its operations give to an Executor, for a worker to do one job with.
	// What they open stays open until ctx ends. It may be nil.
	Kinds func(ctx context.Context, env Env) []lab.AnyKind
}

// Always is for a topic whose Kinds are the same for every job.
func Always(kinds []lab.AnyKind) func(context.Context, Env) []lab.AnyKind {
	return func(context.Context, Env) []lab.AnyKind { return kinds }
}

// A Call is one use of an operation: set its inputs, then run it.
type Call struct {
	Inputs []Input
	Run    func(context.Context, Env) (Result, error)
}

// Define makes an operation of a function. In is a struct whose tags describe its fields; see [Input].
func Define[In any, Out Result](about About, defaults In, run func(context.Context, Env, In) (Out, error)) Op {
	return Op{About: about, Result: reflect.TypeFor[Out](), NewCall: func() Call {
		in := defaults
		return Call{
			Inputs: inputsOf(reflect.ValueOf(&in).Elem()),
			Run:    func(ctx context.Context, env Env) (Result, error) { return run(ctx, env, in) },
		}
	}}
}

// DefineService makes an operation of a function that runs until its context ends, and then winds up and returns nil.
func DefineService[In any](about About, defaults In, serve func(context.Context, Env, In) error) Op {
	about.Service = true
	return Define(about, defaults, func(ctx context.Context, env Env, in In) (Result, error) { return nil, serve(ctx, env, in) })
}
