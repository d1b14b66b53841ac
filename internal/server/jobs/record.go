package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

const (
	maxStoreWait      = 5 * time.Minute
	recordVersion     = 1
	maxRecordsSize    = 256 << 20
	maxLoadingRecords = 2
)

// A record is the stored form of a job that has ended.
type record struct {
	Version int    `json:"version"`
	Job     Job    `json:"job"`
	Format  string `json:"format,omitempty"`
	Result  []byte `json:"result,omitempty"`
}

func (r *Runner) saveRecord(ctx context.Context, rec record) error {
	rec.Version = recordVersion
	data, err := json.Marshal(rec)
	if err != nil {
		return err
	}
	// The result may have taken hours, so it waits for a database that is restarting.
	// Cancelling the job ends that wait, but not a write.
	return store.Retry(ctx, maxStoreWait, nil, func() error {
		return r.records.Put(context.WithoutCancel(ctx), rec.Job.ID, data)
	})
}

func (r *Runner) loadRecord(ctx context.Context, id string) (rec record, err error) {
	if err := r.loading.Acquire(ctx, 1); err != nil {
		return rec, err
	}
	defer r.loading.Release(1)
	data, err := r.records.Get(ctx, id)
	if errors.Is(err, store.ErrNoDocument) {
		return rec, problem.New(http.StatusNotFound,
			"there is no such job: a restart interrupted it, or it was deleted because only recent jobs are kept; start it again")
	}
	if err == nil {
		err = json.Unmarshal(data, &rec)
	}
	if rec.Version > recordVersion {
		return rec, problem.New(http.StatusNotFound, "this job was stored by a newer Ludoprobe; start it again")
	}
	return rec, err
}
