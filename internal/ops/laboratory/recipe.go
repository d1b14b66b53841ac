package laboratory

import (
	"context"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/script"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A recipe is how a model travels: a built-in one as its name, and a script as its text and tables.
type recipe struct {
	Name   string
	Script *engine.Source
}

func (s *subject) recipe() ([]byte, error) {
	if s.script != nil {
		return codec.Encode(recipe{Script: new(s.script.Source())})
	}
	return codec.Encode(recipe{Name: s.schema.Name})
}

// kinds follows each recipe once, so that a job's script has one child process on a worker, as it has at home.
func (s shelf) kinds(ctx context.Context, env op.Env) []lab.AnyKind {
	var mutex sync.Mutex
	made := map[string]lab.Model{}
	return lab.Kinds(func(recipe []byte) (lab.Model, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if model, known := made[string(recipe)]; known {
			return model, nil
		}
		model, err := s.follow(ctx, env, recipe)
		if err == nil {
			made[string(recipe)] = model
		}
		return model, err
	})
}

func (s shelf) follow(ctx context.Context, env op.Env, data []byte) (lab.Model, error) {
	var r recipe
	if err := codec.Decode(data, &r); err != nil {
		return nil, err
	}
	if r.Script == nil {
		return s.find(r.Name)
	}
	model, err := script.Load(ctx, env, *r.Script)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, model.Close)
	return model, nil
}
