// Package providertest has a fake in memory for each interface of package
// provider, with which to test a bot, and the conformance suites that an adapter
// must pass.
//
// A suite is a function whose name starts with Test. Call it from a test of your
// own, and give it a way to open your adapter.
package providertest
