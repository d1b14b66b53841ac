package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/safefile"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// An output is the file or folder that --out names. It is opened before the work, so that a bad path fails early.
type output struct {
	path     string
	spec     op.Output
	format   string   // the file's extension, or "folder"
	outdated []string // files in the folder from an earlier run, which will be removed
	stage    *safefile.Stage
}

func openOutput(path string, spec op.Output, inputs []*op.File) (*output, error) {
	if path == "" || path == "-" {
		return nil, fault.Newf("--out needs a path; leave it out to use standard output")
	}
	if existing, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if read, err := os.Stat(input.Name); err == nil && os.SameFile(existing, read) {
				return nil, fault.Atf(path, 0, "this is also an input, and --out would replace it; choose another name")
			}
		}
	}
	out := &output{path: path, spec: spec}
	err := out.checkOverwrite()
	if err != nil {
		return nil, err
	}
	folder := path
	if spec.ReplaceableFiles == nil {
		folder = filepath.Dir(path)
	}
	if out.stage, err = safefile.Begin(folder); err != nil {
		return nil, pathFault(path, err)
	}
	return out, nil
}

// checkOverwrite makes sure that saving will not overwrite a file that must be kept.
func (o *output) checkOverwrite() error {
	existing, statErr := os.Stat(o.path)
	if o.spec.ReplaceableFiles != nil {
		o.format = "folder"
		if statErr != nil {
			return nil
		}
		folder, err := openFolder(o.path)
		if err == nil {
			o.outdated, err = o.spec.ReplaceableFiles(folder)
		}
		return err
	}

	o.format = strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), "."))
	switch {
	case !slices.Contains(o.spec.Formats, o.format):
		return fault.Atf(o.path, 0, "the extension picks the format, and must be %s", fault.JoinOr(o.spec.Formats))
	case statErr != nil:
		return nil
	case !existing.Mode().IsRegular():
		return fault.Atf(o.path, 0, "this exists and is not a regular file; choose another name")
	case o.spec.NoOverwrite:
		return fault.Atf(o.path, 0, "this file exists, and may hold your work; choose another name, or delete it first")
	}
	return nil
}

func (o *output) save(ctx context.Context, env op.Env, result op.Result) error {
	err := runWithGracePeriod(ctx, cancelGracePeriod, func() error { return o.write(ctx, env, result) })
	if err == nil {
		err = o.checkOverwrite() // again, because the work may have taken hours
	}
	if err == nil {
		err = o.stage.Commit(o.outdated)
	}
	if err != nil && !fault.Is(err) {
		return fmt.Errorf("could not save %s: %w", o.path, err)
	}
	return err
}

func (o *output) write(ctx context.Context, env op.Env, result op.Result) error {
	if o.spec.ReplaceableFiles == nil {
		return o.stage.Write(filepath.Base(o.path), func(w io.Writer) error {
			return result.(op.Saver).Save(ctx, env, o.format, op.CancellableWriter(ctx, w))
		})
	}
	return result.(op.FolderSaver).SaveFolder(ctx, env, func(name string, data []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return o.stage.Write(name, func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	})
}

func (o *output) savedNotice() string {
	if len(o.outdated) > 0 {
		return "wrote " + o.path + ", replacing the files of the earlier run"
	}
	return "wrote " + o.path
}
