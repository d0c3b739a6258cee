package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-faster/jx"
	"golang.org/x/time/rate"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
)

// A service may report once a file, and a client needs far fewer.
const (
	firstReports   = 10
	reportInterval = 100 * time.Millisecond
)

// job is a call that can outlive the request that started it.
type job struct {
	id      string
	tool    *registry.Tool
	started time.Time
	cancel  context.CancelFunc
	reports rate.Sometimes

	done   chan struct{} // closing it publishes the fields below
	ended  time.Time
	result registry.Result
	err    error

	mu      sync.Mutex
	latest  string
	waiters []context.Context
}

func startJob(ctx context.Context, tool *registry.Tool, work func(context.Context) (registry.Result, error)) *job {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	j := &job{
		tool: tool, started: time.Now(), cancel: cancel, done: make(chan struct{}),
		reports: rate.Sometimes{First: firstReports, Interval: reportInterval},
		waiters: []context.Context{ctx},
	}
	go func() {
		defer close(j.done)
		defer cancel()
		j.result, j.err = work(progress.Listen(lasting, j.report))
		j.ended = time.Now()
	}()
	return j
}

// report passes a message on to the requests that wait for the job.
func (j *job) report(message string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.latest = message
	j.reports.Do(func() {
		for _, waiter := range j.waiters {
			progress.Reportf(waiter, "%s", message)
		}
	})
}

// await returns when the job has finished, ctx is done, or the limit on a call has passed.
func (j *job) await(ctx context.Context) {
	j.mu.Lock()
	if !slices.Contains(j.waiters, ctx) {
		j.waiters = append(j.waiters, ctx)
	}
	j.mu.Unlock()
	select {
	case <-j.done:
	case <-ctx.Done():
	case <-time.After(contract.MaxCallSeconds * time.Second):
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.waiters = slices.DeleteFunc(j.waiters, func(waiter context.Context) bool { return waiter == ctx })
}

func (j *job) stop() {
	j.cancel()
	<-j.done
}

func (j *job) finished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) lastReport() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.latest
}

func (j *job) doing() string {
	if latest := j.lastReport(); latest != "" {
		return " (" + latest + ")"
	}
	return ""
}

// jobs holds the calls that have passed the limit, oldest first.
type jobs struct {
	mu  sync.Mutex
	all []*job
}

func (t *jobs) keep(j *job) (id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	finished := slices.DeleteFunc(slices.Clone(t.all), func(j *job) bool { return !j.finished() })
	forgotten := finished[:max(0, len(finished)-contract.MaxFinishedJobs)]
	// A random id cannot name another job after a restart.
	j.id = "job-" + strings.ToLower(rand.Text()[:8])
	t.all = append(slices.DeleteFunc(t.all, func(j *job) bool { return slices.Contains(forgotten, j) }), j)
	return j.id
}

func (t *jobs) find(id string) (*job, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var ids []string
	for _, j := range t.all {
		if j.id == id {
			return j, nil
		}
		ids = append(ids, j.id)
	}
	return nil, fault.NotFound("there is no job %q", id).
		Next("A job ends with the server that took its call. If it was a write, %s shows whether it happened.", contract.ToolJournalList).Suggest(id, ids)
}

func (t *jobs) cancelAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, j := range t.all {
		j.stop()
	}
}

func howToWait(id string) string {
	return fmt.Sprintf(`Wait for its result with %s {"jobId":%q}, or add "cancel":true to stop it.`, contract.ToolJobGet, id)
}

// JobGet gives a finished job's own text and images, or its own error.
func (c *client) JobGet(ctx context.Context, in *api.JobGetInput) (registry.Result, error) {
	j, err := c.server.jobs.find(in.JobId)
	if err != nil {
		return registry.Result{}, err
	}
	if in.Cancel.Value {
		j.cancel()
	}
	if in.Wait.Or(true) {
		j.await(ctx)
	}
	state := &api.JobGetResult{JobId: j.id, Tool: j.tool.Name}
	if !j.finished() {
		state.State, state.Seconds = api.JobGetResultStateRunning, int(time.Since(j.started).Seconds())
		if latest := j.lastReport(); latest != "" {
			state.Progress.SetTo(latest)
		}
		return answer(state, "%s is still running after %d s%s. %s", j.tool.Name, state.Seconds, j.doing(), howToWait(j.id)), nil
	}
	if j.err != nil {
		return registry.Result{}, j.err
	}
	state.State, state.Seconds = api.JobGetResultStateDone, int(j.ended.Sub(j.started).Seconds())
	if j.tool.OutputSchema == "" {
		state.Text.SetTo(j.result.Text)
	} else {
		state.Result = jx.Raw(j.result.Structured)
	}
	result := answer(state, "%s", j.result.Text)
	result.Images = j.result.Images
	return result, nil
}

func answer(structured interface{ Encode(*jx.Encoder) }, format string, args ...any) registry.Result {
	var encoder jx.Encoder
	structured.Encode(&encoder)
	return registry.Result{Text: fmt.Sprintf(format, args...), Structured: encoder.Bytes()}
}
