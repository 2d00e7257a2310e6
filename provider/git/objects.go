package git

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

// An object is a commit, tree or blob. The zero value is one that is missing.
type object struct {
	id   string
	data []byte // nil for a blob past the limit of its read
}

// objects reads objects through one "git cat-file --batch". It starts at the
// first request, and again after one that was cancelled or failed.
type objects struct {
	dir string

	turn    chan struct{} // a lock that can be waited for under a context
	batch   *process
	answers *bufio.Reader
	kill    context.CancelFunc
	closed  bool
}

func newObjects(dir string) *objects {
	return &objects{dir: dir, turn: make(chan struct{}, 1)}
}

// read returns the object that a name of one line stands for.
func (o *objects) read(ctx context.Context, name string, blobLimit int) (object, error) {
	if err := ctx.Err(); err != nil {
		return object{}, err
	}
	select {
	case o.turn <- struct{}{}:
		defer func() { <-o.turn }()
	case <-ctx.Done():
		return object{}, ctx.Err()
	}
	if err := o.start(ctx); err != nil {
		return object{}, err
	}

	spare := context.AfterFunc(ctx, o.kill)
	found, err := o.ask(name, blobLimit)
	switch {
	case !spare():
		_ = o.stop()
		return object{}, ctx.Err()
	case err != nil:
		return object{}, fmt.Errorf("read %s: %w", name, cmp.Or(o.stop(), err))
	case found.id != "" && found.data == nil:
		_ = o.stop() // starting again is quicker than sitting through a huge blob
	}
	return found, nil
}

func (o *objects) ask(name string, blobLimit int) (object, error) {
	if _, err := io.WriteString(o.batch.stdin, name+"\n"); err != nil {
		return object{}, err
	}
	header, err := o.answers.ReadString('\n')
	if err != nil {
		return object{}, err
	}
	if header == name+" missing\n" || header == name+" ambiguous\n" {
		return object{}, nil
	}
	fields := strings.Fields(header) // ID, type, size
	if len(fields) != 3 {
		return object{}, fmt.Errorf("git cat-file answered %q", header)
	}
	size, err := strconv.ParseUint(fields[2], 10, 63)
	if err != nil || fields[1] == "blob" && int64(size) > int64(blobLimit) {
		return object{id: fields[0]}, err
	}
	data := make([]byte, size+1) // and a newline
	_, err = io.ReadFull(o.answers, data)
	return object{id: fields[0], data: data[:size]}, err
}

func (o *objects) start(ctx context.Context) error {
	if o.closed {
		return fmt.Errorf("repository %s: %w", o.dir, fs.ErrClosed)
	}
	if o.batch != nil {
		return nil
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	batch, err := start(life, o.dir, "cat-file", "--batch")
	if err != nil {
		cancel()
		return err
	}
	o.batch, o.answers, o.kill = batch, bufio.NewReaderSize(batch.stdout, 64<<10), cancel
	return nil
}

// stop ends the process, and returns what it had to say.
func (o *objects) stop() error {
	batch := o.batch
	o.batch = nil
	o.kill()
	return batch.wait()
}

func (o *objects) close() {
	o.turn <- struct{}{}
	defer func() { <-o.turn }()
	o.closed = true
	if o.batch != nil {
		_ = o.stop()
	}
}
