package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

const (
	maxStoreWait      = 5 * time.Minute
	recordVersion     = 1
	maxRecordsSize    = 256 << 20
	maxLoadingRecords = 2
	maxUnstoredJobs   = 100
)

// A record is the stored form of a job that has ended.
type record struct {
	Version int    `json:"version"`
	Job     Job    `json:"job"`
	Format  string `json:"format,omitempty"`
	Result  []byte `json:"result,omitempty"`
}

// A recordStore keeps the records of jobs that have ended. The host and the guests each have their own space and
// their own queue, so that guests can neither displace the host's results nor delay them.
type recordStore struct {
	documents map[bool]store.DocumentStore // by whether they are the guests'
	loading   map[bool]*semaphore.Weighted // limits the records in memory, since each may hold a large result

	mutex    sync.Mutex
	unstored []Job // the latest jobs whose records could not be stored
}

func newRecordStore(db *store.Store) *recordStore {
	return &recordStore{
		documents: map[bool]store.DocumentStore{
			false: db.Documents("jobs", maxRecordsSize),
			true:  db.Documents("guest_jobs", maxRecordsSize),
		},
		loading: map[bool]*semaphore.Weighted{
			false: semaphore.NewWeighted(maxLoadingRecords),
			true:  semaphore.NewWeighted(maxLoadingRecords),
		},
	}
}

// save stores a record, and returns its job. If the record cannot be stored, the job has failed for that reason.
func (s *recordStore) save(ctx context.Context, rec record, byGuest bool) Job {
	job := rec.Job
	rec.Version = recordVersion
	data, err := json.Marshal(rec)
	if err == nil {
		// The result may have taken hours, so it waits for a database that is restarting.
		// Cancelling the job ends that wait, but not a write.
		err = store.Retry(ctx, maxStoreWait, nil, func() error {
			ctx := context.WithoutCancel(ctx)
			// A job is run again if its record could not be read. A failure of that run must not replace the result.
			if job.State != done {
				if earlier, _ := s.read(ctx, job.ID, byGuest); earlier.Job.State == done {
					return nil
				}
			}
			return s.documents[byGuest].Put(ctx, job.ID, data)
		})
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.unstored = slices.DeleteFunc(s.unstored, func(other Job) bool { return other.ID == job.ID })
	if err != nil {
		job.State = failed
		job.Problem = problem.New(http.StatusServiceUnavailable, "the result could not be stored: %v", err)
		s.unstored = append(s.unstored[max(len(s.unstored)-maxUnstoredJobs, 0):], job)
	}
	return job
}

func (s *recordStore) findUnstored(id string) (_ Job, found bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if i := slices.IndexFunc(s.unstored, func(job Job) bool { return job.ID == id }); i >= 0 {
		return s.unstored[i], true
	}
	return Job{}, false
}

// load returns a job's record for the visitor who made the context's request.
func (s *recordStore) load(ctx context.Context, id string) (record, error) {
	if job, found := s.findUnstored(id); found {
		return record{Job: job}, nil
	}
	return s.read(ctx, id, auth.RoleOf(ctx) != auth.Host)
}

func (s *recordStore) read(ctx context.Context, id string, forGuest bool) (rec record, err error) {
	if err := s.loading[forGuest].Acquire(ctx, 1); err != nil {
		return rec, err
	}
	defer s.loading[forGuest].Release(1)
	data, err := s.documents[forGuest].Get(ctx, id)
	if errors.Is(err, store.ErrNoDocument) {
		data, err = s.documents[!forGuest].Get(ctx, id)
	}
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
