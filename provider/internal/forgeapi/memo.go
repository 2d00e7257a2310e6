package forgeapi

import "sync"

// A Memo keeps answers that cannot change. The zero value is empty. It is safe
// for concurrent use.
type Memo[K comparable, V any] struct{ cells sync.Map }

type cell[V any] struct {
	sync.Mutex
	value V
	known bool
}

// Get returns the answer for a key, and fetches it if no fetch has succeeded yet.
func (m *Memo[K, V]) Get(key K, fetch func() (V, error)) (V, error) {
	stored, _ := m.cells.LoadOrStore(key, new(cell[V]))
	c := stored.(*cell[V])
	c.Lock()
	defer c.Unlock()
	var err error
	if !c.known {
		c.value, err = fetch()
		c.known = err == nil
	}
	return c.value, err
}
