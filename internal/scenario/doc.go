// Package scenario holds the tests that take the whole library through a story: reruns,
// pushes, baselines and the life of a pull request. It has no code of its own.
package scenario
