package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const eraseLine = "\r\x1b[K"

// showProgress writes to a terminal how long a command has worked, at each
// tick, until the command writes something itself or stop is called.
func (c *console) showProgress(command string, ticks <-chan time.Time) (stop func()) {
	terminal, start := c.stderr, time.Now()
	done := make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		erase := ""
		for {
			select {
			case now := <-ticks:
				erase = eraseLine
				fmt.Fprintf(terminal, "%ssamefind %s: working, %s", erase, command, now.Sub(start).Round(time.Second))
			case <-done:
				fmt.Fprint(terminal, erase)
				return
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(done)
		shown.Wait()
	})
	c.stdout, c.stderr = hookedWriter{c.stdout, stop}, hookedWriter{c.stderr, stop}
	return stop
}

// A hookedWriter calls a function before each write.
type hookedWriter struct {
	w      io.Writer
	before func()
}

func (h hookedWriter) Write(p []byte) (int, error) {
	h.before()
	return h.w.Write(p)
}
