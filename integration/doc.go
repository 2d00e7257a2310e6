// Package integration is a module of tests, and is never published. They need SQL
// drivers, parsers and validators that the library does not, and that would
// otherwise raise the versions in the go.mod of every program that imports it.
//
//	docs      the command lines, transcripts and workflows in the manual
//	github    the GitHub adapter, against a local server that runs its GraphQL
//	install   the script and the action that install the command, against GoReleaser
//	schema    SARIF and a model's review, against their JSON Schemas
//	sqlstore  the SQL store, on SQLite and PostgreSQL
//
// Run them with "go test -C integration -count 1 ./...": the cache of results does not
// see changes to the manual or the command. Those that need a server or a
// published schema say so and are skipped; .ci/run provides all of these.
// After a change to the library's go.mod, run "go mod tidy" here too.
package integration
