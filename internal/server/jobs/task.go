package jobs

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// maxResultSize lets a result be stored in one MySQL packet.
const maxResultSize = 10 << 20

// A Task is an operation with its inputs, ready to run.
type Task struct {
	Operation string // such as goblins/tournament
	Label     string // see [Job]
	Call      op.Call
	Format    string // of the file that is wanted; "" for the JSON document
	ByGuest   bool
	Batched   bool // when run as a job, its trials can go to workers
}

// A Result is a JSON document or a file.
type Result struct {
	Format   string
	Data     []byte
	Warnings []string
}

// Formats returns the file formats that an operation's result can be saved as.
func Formats(output op.Output) []string {
	if output.ReplaceableFiles != nil {
		return []string{"zip"}
	}
	return output.Formats
}

// run returns the encoded result. It recovers from a panic, so that a bug in one operation cannot stop the server.
func (t Task) run(ctx context.Context, env op.Env) (_ []byte, failure *problem.Problem) {
	defer func() {
		if bug := recover(); bug != nil {
			failure = problem.New(http.StatusInternalServerError, "%s failed because of a bug in Ludoprobe: %v", t.Operation, bug)
		}
	}()
	env.Format = t.Format
	env.ByGuest = t.ByGuest
	env.Naming = problem.KeyNaming
	var file boundedBuffer
	result, err := t.Call.Run(ctx, env)
	if err == nil {
		err = t.save(ctx, env, result, &file)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return nil, problem.FromError(err, func(f *fault.Fault) string { return form.Locate(t.Call, f) })
	}
	return file.bytes.Bytes(), nil
}

func (t Task) save(ctx context.Context, env op.Env, result op.Result, w io.Writer) error {
	switch t.Format {
	case "":
		return json.NewEncoder(w).Encode(result)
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
