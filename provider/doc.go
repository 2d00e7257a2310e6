// Package provider declares the interfaces through which samefind reaches the
// world: a [Source] of files, a [Model], a [Forge] and a [Store]. The packages
// below it implement them, and providertest checks an implementation.
package provider
