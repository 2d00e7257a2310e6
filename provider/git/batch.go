package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// A batch is one process, which answers in the order of the requests.
type batch struct {
	*process
	answers *bufio.Reader
	// lastAnswered is closed once the latest request is done with the answers.
	lastAnswered chan struct{}
	stopped      atomic.Bool
	// stop ends the process, and returns what it had to say.
	stop func() error
}

func startBatch(ctx context.Context, dir string) (*batch, error) {
	life, kill := context.WithCancel(context.WithoutCancel(ctx))
	p, err := start(life, dir, "cat-file", "--batch")
	if err != nil {
		kill()
		return nil, err
	}
	b := &batch{process: p, answers: bufio.NewReaderSize(p.stdout, 64<<10), lastAnswered: make(chan struct{})}
	close(b.lastAnswered)
	b.stop = sync.OnceValue(func() error {
		b.stopped.Store(true)
		kill()
		return p.wait()
	})
	return b, nil
}

func (b *batch) answer(name string, blobLimit int) (object, error) {
	header, err := b.answers.ReadString('\n')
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
	_, err = io.ReadFull(b.answers, data)
	return object{id: fields[0], data: data[:size]}, err
}
