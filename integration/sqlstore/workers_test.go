package sqlstore_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log"
	"net/rpc"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/provider/sqlstore"
	"github.com/samefind/samefind/thread"
)

const (
	workers      = 8
	pullRequests = 10
	// workerVariable makes the test binary a worker, and holds its database's URL.
	workerVariable = "SQLSTORE_WORKER"
)

// A death is the moment at which a worker is killed.
type death struct {
	action thread.Action
	stored bool // the forge has the write, and the worker never hears so
}

func TestMain(m *testing.M) {
	if address := os.Getenv(workerVariable); address == "" {
		m.Run()
	} else if err := work(context.Background(), address); err != nil {
		log.Fatal(err)
	}
}

// Each worker is a process that publishes every pull request. The forge lives in
// the test, which kills workers while they hold a lease and starts others.
func TestKilledWorkersPublishOnce(t *testing.T) {
	address := emptyPostgres(t)
	deaths := []death{{thread.PostReview, false}, {thread.PostReview, true}, {thread.SetCheck, false}, {thread.SetCheck, true}}
	pulls := make([]*pull, pullRequests)
	for i := range pulls {
		pulls[i] = &pull{Forge: newForge()}
		if i < 2*len(deaths) {
			pulls[i].death.Store(&deaths[i%len(deaths)])
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var kills atomic.Int32
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			err := runWorker(ctx, address, pulls)
			for errors.Is(err, errKilled) {
				kills.Add(1)
				err = runWorker(ctx, address, pulls)
			}
			assert.NoError(t, err)
		})
	}
	running.Wait()

	require.EqualValues(t, 2*len(deaths), kills.Load())
	for i, p := range pulls {
		var actions []thread.Action
		for _, w := range p.Writes() {
			actions = append(actions, w.Action)
		}
		assert.ElementsMatch(t, []thread.Action{thread.PostComment, thread.PostReview, thread.SetCheck}, actions, "pull request %d", i)
	}
}

// newForge returns the same commits in every process.
func newForge() *providertest.Forge {
	forge := providertest.NewForge(providertest.Files{"cart.py": "total = 0\n"})
	forge.Push(providertest.Files{"cart.py": "total = eval(text)\n"})
	return forge
}

type pull struct {
	*providertest.Forge
	death atomic.Pointer[death] // that is still to come
}

type pipe struct {
	io.Reader
	io.WriteCloser
}

var errKilled = errors.New("killed")

// runWorker serves the forge to one worker, over its standard input and output,
// until it ends.
func runWorker(ctx context.Context, address string, pulls []*pull) error {
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), workerVariable+"="+address)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	answers, inErr := cmd.StdinPipe()
	calls, outErr := cmd.StdoutPipe()
	server, forge := rpc.NewServer(), &ForgeServer{ctx: ctx, pulls: pulls, worker: cmd}
	if err := errors.Join(inErr, outErr, server.Register(forge), cmd.Start()); err != nil {
		return err
	}
	server.ServeConn(pipe{calls, answers})
	err := cmd.Wait()
	if forge.killed.Load() {
		return errKilled
	}
	if err != nil {
		return fmt.Errorf("%w: %s", err, &stderr)
	}
	return nil
}

type ForgeServer struct {
	ctx    context.Context
	pulls  []*pull
	worker *exec.Cmd
	killed atomic.Bool
}

type Call struct {
	Pull  int
	Write thread.Write
}

func (s *ForgeServer) Discussion(call Call, discussion *thread.Discussion) (err error) {
	*discussion, err = s.pulls[call.Pull].Discussion(s.ctx)
	return err
}

func (s *ForgeServer) Checks(call Call, checks *[]thread.Check) (err error) {
	*checks, err = s.pulls[call.Pull].Checks(s.ctx, call.Write.Head)
	return err
}

func (s *ForgeServer) Apply(call Call, _ *bool) error {
	time.Sleep(20 * time.Millisecond) // room for a second writer, were there one
	p := s.pulls[call.Pull]
	d := p.death.Load()
	if d != nil && d.action == call.Write.Action && p.death.CompareAndSwap(d, nil) {
		s.killed.Store(true)
		if err := s.worker.Process.Kill(); err != nil || !d.stored {
			return errKilled
		}
	}
	return p.Apply(s.ctx, call.Write)
}

// remoteForge is a worker's view of one pull request.
type remoteForge struct {
	provider.Forge // for the code
	client         *rpc.Client
	number         int
}

func (f remoteForge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	pr, err := f.Forge.PullRequest(ctx)
	pr.ID = "example.com/acme/shop#" + strconv.Itoa(f.number)
	return pr, err
}

func (f remoteForge) Discussion(ctx context.Context) (discussion thread.Discussion, err error) {
	err = f.call(ctx, "Discussion", thread.Write{}, &discussion)
	return discussion, err
}

func (f remoteForge) Checks(ctx context.Context, head string) (checks []thread.Check, err error) {
	err = f.call(ctx, "Checks", thread.Write{Head: head}, &checks)
	return checks, err
}

func (f remoteForge) Apply(ctx context.Context, w thread.Write) error {
	return f.call(ctx, "Apply", w, new(bool))
}

func (f remoteForge) call(ctx context.Context, method string, w thread.Write, answer any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return f.client.Call("ForgeServer."+method, Call{Pull: f.number, Write: w}, answer)
}

// work publishes each pull request, and comes back to those that others hold.
func work(ctx context.Context, address string) error {
	db, err := sql.Open("pgx", address)
	if err != nil {
		return err
	}
	defer db.Close()
	store, err := sqlstore.PostgreSQL(ctx, db)
	if err != nil {
		return err
	}
	options := samefind.PublishOptions{Planner: thread.Planner{SummaryMode: true}, Store: store, Lease: 2 * time.Second}
	review := finding.Review{Runs: []finding.Run{{Producer: "bot", Findings: []finding.Finding{
		{Location: finding.Location{Path: "cart.py", Line: 1}, Severity: finding.High, Title: "Input reaches eval"},
	}}}}

	client := rpc.NewClient(pipe{os.Stdin, os.Stdout})
	var queue []remoteForge
	for number := range pullRequests {
		queue = append(queue, remoteForge{newForge(), client, number})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		_, err := samefind.Tracker{}.Publish(ctx, queue[0], review, options)
		if errors.Is(err, provider.ErrLeased) || errors.Is(err, provider.ErrLeaseLost) || errors.Is(err, context.DeadlineExceeded) {
			queue = append(queue, queue[0])
			time.Sleep(20 * time.Millisecond)
		} else if err != nil {
			return err
		}
	}
	return nil
}
