package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// An object is a commit, tree or blob. The zero value is one that is missing.
type object struct {
	id   string
	data []byte // nil for a blob past the limit of its read
}

// objects reads objects through one "git cat-file --batch", which it starts again after
// a request that was cancelled or failed. Requests do not wait for earlier answers, so git
// always has the next one at hand.
type objects struct {
	sending lock
	dir     string
	batch   *batch
	closed  bool
}

// errStopped says that a batch was stopped for another request's sake.
var errStopped = errors.New("git was stopped")

// read returns the object that a name of one line stands for.
func (o *objects) read(ctx context.Context, name string, blobLimit int) (object, error) {
	for ctx.Err() == nil {
		if found, err := o.ask(ctx, name, blobLimit); !errors.Is(err, errStopped) {
			return found, err
		}
	}
	return object{}, ctx.Err()
}

func (o *objects) ask(ctx context.Context, name string, blobLimit int) (object, error) {
	if err := o.sending.acquire(ctx); err != nil {
		return object{}, err
	}
	b, err := o.running(ctx)
	if err != nil {
		o.sending.release()
		return object{}, err
	}
	unwatch := context.AfterFunc(ctx, func() { _ = b.stop() })
	defer unwatch()
	turn, answered := b.lastAnswered, make(chan struct{})
	defer close(answered)
	b.lastAnswered = answered
	_, _ = io.WriteString(b.stdin, name+"\n") // if git is gone, the answer will say so
	o.sending.release()

	<-turn
	if b.stopped.Load() {
		return object{}, errStopped
	}
	found, err := b.answer(name, blobLimit)
	switch {
	case err != nil && b.stopped.Load():
		return object{}, errStopped
	case err != nil:
		return object{}, fmt.Errorf("read %s: %w", name, cmp.Or(b.stop(), err))
	case found.id != "" && found.data == nil:
		_ = b.stop() // starting again is quicker than sitting through a huge blob
	}
	return found, nil
}

// running returns a batch that takes requests. The caller holds the lock.
func (o *objects) running(ctx context.Context) (_ *batch, err error) {
	if o.closed {
		return nil, fmt.Errorf("repository %s: %w", o.dir, fs.ErrClosed)
	}
	if o.batch == nil || o.batch.stopped.Load() {
		o.stop()
		o.batch, err = startBatch(ctx, o.dir)
	}
	return o.batch, err
}

func (o *objects) stop() {
	if o.batch != nil {
		_ = o.batch.stop()
	}
}

func (o *objects) close() {
	_ = o.sending.acquire(context.Background()) // it cannot fail
	defer o.sending.release()
	o.closed = true
	o.stop()
}
