package tasks

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/dispatch"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// maxResultSize lets a result be stored in one MySQL packet.
const maxResultSize = 10 << 20

// A Task is a request to run an operation.
type Task struct {
	Operation string // its route's name, such as goblins/tournament
	Body      []byte // its inputs, as JSON
	Format    string // of the file that is wanted; "" for the JSON document
	ByGuest   bool
	// Broker is set if the task's trials should run on that broker's workers.
	Broker *natsx.Input
}

// RouteName returns the name of an operation's route, such as goblins/tournament.
func RouteName(topic op.Topic, operation op.Op) string {
	return path.Join(topic.Prefix(), operation.Name)
}

// newCall returns a call of the task's operation, with its inputs set.
func (t Task) newCall() (op.Call, error) {
	for _, topic := range ops.Topics() {
		for _, operation := range topic.Ops {
			if RouteName(topic, operation) == t.Operation {
				call := operation.NewCall()
				return call, form.Decode(call, t.Body)
			}
		}
	}
	return op.Call{}, problem.New(http.StatusNotFound, "there is no operation %s", t.Operation)
}

// Formats returns the file formats that an operation's result can be saved as.
func Formats(output op.Output) []string {
	if output.ReplaceableFiles != nil {
		return []string{"zip"}
	}
	return output.Formats
}

// run runs the task in this process, and returns the encoded result.
func (t Task) run(ctx context.Context, env op.Env) ([]byte, *problem.Problem) {
	env.Format = t.Format
	env.ByGuest = t.ByGuest
	env.MaxResultSize = maxResultSize
	env.Naming = problem.KeyNaming
	var file boundedBuffer
	call, err := t.newCall()
	if err == nil {
		err = t.runCall(ctx, env, call, &file)
	}
	if tooLarge, ok := errors.AsType[*op.ResultSizeError](err); ok {
		return nil, problem.New(http.StatusRequestEntityTooLarge,
			"the result is over %d MiB, because %v; ask for less, or use the command line", maxResultSize>>20, tooLarge)
	}
	if err != nil {
		return nil, problem.FromError(err, func(f *fault.Fault) string { return form.Locate(call, f) })
	}
	return file.bytes.Bytes(), nil
}

func (t Task) runCall(ctx context.Context, env op.Env, call op.Call, w io.Writer) error {
	if t.Broker != nil {
		broker, err := t.Broker.Connect(ctx, "job", env.Warn)
		if err != nil {
			return err
		}
		defer broker.Close()
		workers := dispatch.NewJob(ctx, broker, strings.ReplaceAll(t.Operation, "/", " "), env.Warn)
		defer workers.Close()
		env.Executor = workers
	}
	result, err := call.Run(ctx, env)
	if err != nil {
		return err
	}
	return t.save(ctx, env, result, w)
}

func (t Task) save(ctx context.Context, env op.Env, result op.Result, w io.Writer) error {
	switch t.Format {
	case "":
		return op.WriteJSON(w, result, "")
	case "zip":
		return saveZip(ctx, env, result.(op.FolderSaver), w)
	}
	return result.(op.Saver).Save(ctx, env, t.Format, w)
}

func saveZip(ctx context.Context, env op.Env, folder op.FolderSaver, w io.Writer) error {
	archive := zip.NewWriter(w)
	err := folder.SaveFolder(ctx, env, func(name string, data []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

type boundedBuffer struct{ bytes bytes.Buffer }

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.bytes.Len()+len(data) > maxResultSize {
		return 0, problem.New(http.StatusRequestEntityTooLarge,
			"the result is over %d MiB; ask for less, or use the command line", maxResultSize>>20)
	}
	return b.bytes.Write(data)
}
