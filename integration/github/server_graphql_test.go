package github_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// A resolver is a field that takes arguments.
type resolver = func(arguments object) any

// graphQL runs a document, so that an adapter gets only the fields it asks for.
func (s *server) graphQL(c call) (int, any) {
	document, err := parser.ParseQuery(&ast.Source{Input: text(c.Fields, "query")})
	if !assert.NoError(s.t, err) {
		return refuse(http.StatusBadRequest, "bad document")
	}
	s.documents[document.Operations[0].Name] = text(c.Fields, "query")
	run := &execution{server: s, call: c, document: document}
	answer := object{"data": run.value(object{
		"viewer": object{"login": login(c)},
		"repository": object{"pullRequest": object{
			"reviewThreads": connection(run, s.visibleThreads(c), run.thread),
			"comments":      connection(run, s.comments, run.comment),
			"reviews":       connection(run, visible(c, s.reviews), run.comment),
		}},
		"node":                  func(arguments object) any { return run.thread(s.find(arguments["id"])) },
		"resolveReviewThread":   run.resolveAs(login(c)),
		"unresolveReviewThread": run.resolveAs(""),
	}, document.Operations[0].SelectionSet)}
	if run.errors != nil {
		answer["errors"] = run.errors
	}
	if s.tamper != nil {
		s.tamper(answer)
	}
	return http.StatusOK, answer
}

func (s *server) visibleThreads(c call) []*reviewThread {
	return slices.DeleteFunc(slices.Clone(s.threads), func(t *reviewThread) bool { return len(visible(c, t.comments)) == 0 })
}

func (t *reviewThread) id() string { return fmt.Sprint("PRRT_", t.comments[0].id) }

func (s *server) find(id any) *reviewThread {
	return s.threads[slices.IndexFunc(s.threads, func(t *reviewThread) bool { return t.id() == id })]
}

type execution struct {
	*server
	call     call
	document *ast.QueryDocument
	errors   []object
}

func (e *execution) fail(kind, message string) any {
	e.errors = append(e.errors, object{"type": kind, "message": message})
	return nil
}

func (e *execution) resolveAs(who string) resolver {
	return func(arguments object) any {
		if !e.mayResolve && login(e.call) == bot {
			return e.fail("FORBIDDEN", "Resource not accessible by integration")
		}
		thread := e.find(arguments["input"].(object)["threadId"])
		thread.resolvedBy = who
		return object{"thread": e.thread(thread)}
	}
}

func (e *execution) thread(t *reviewThread) object {
	thread := object{"id": t.id(), "isResolved": t.resolvedBy != "", "resolvedBy": nil, "comments": connection(e, visible(e.call, t.comments), func(c *comment) object {
		node := e.comment(c)
		node["originalCommit"] = object{"oid": t.opening["commit_id"]}
		return node
	})}
	if t.resolvedBy != "" && !strings.HasSuffix(t.resolvedBy, "[bot]") {
		thread["resolvedBy"] = object{"login": t.resolvedBy}
	}
	maps.Copy(thread, e.placeOf(t))
	return thread
}

func (e *execution) comment(c *comment) object {
	id := strconv.Itoa(c.id)
	return object{
		"fullDatabaseId": id, "viewerDidAuthor": c.author == login(e.call), "author": actor(c.author), "body": c.body, "state": c.state,
		"url": "https://forge.example.com/acme/shop/pull/7#discussion_r" + id, "reactionGroups": e.reactionGroups(id),
	}
}

func connection[T any](e *execution, items []T, node func(T) object) resolver {
	return func(arguments object) any {
		first, _ := arguments["first"].(int64)
		if first < 1 || first > 100 {
			return e.fail("EXCESSIVE_PAGINATION", "first must be between 1 and 100")
		}
		start, _ := strconv.Atoi(text(arguments, "after"))
		end := min(start+int(first), len(items))
		nodes := []object{}
		for _, item := range items[start:end] {
			nodes = append(nodes, node(item))
		}
		return object{"nodes": nodes, "pageInfo": object{"hasNextPage": end < len(items), "endCursor": strconv.Itoa(end)}}
	}
}

func (e *execution) value(value any, selections ast.SelectionSet) any {
	switch value := value.(type) {
	case object:
		selected := object{}
		e.selectInto(selected, value, selections)
		return selected
	case []object:
		list := []any{}
		for _, item := range value {
			list = append(list, e.value(item, selections))
		}
		return list
	}
	return value
}

func (e *execution) selectInto(selected, from object, selections ast.SelectionSet) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.FragmentSpread:
			e.selectInto(selected, from, e.document.Fragments.ForName(selection.Name).SelectionSet)
		case *ast.InlineFragment:
			e.selectInto(selected, from, selection.SelectionSet)
		case *ast.Field:
			if include := selection.Directives.ForName("include"); include != nil && e.arguments(include.Arguments)["if"] != true {
				continue
			}
			value, known := from[selection.Name]
			assert.True(e.t, known, "no field %s", selection.Name)
			if resolve, ok := value.(resolver); ok {
				value = resolve(e.arguments(selection.Arguments))
			}
			selected[selection.Alias] = e.value(value, selection.SelectionSet)
		}
	}
}

func (e *execution) arguments(list ast.ArgumentList) object {
	arguments := object{}
	for _, argument := range list {
		var err error
		arguments[argument.Name], err = argument.Value.Value(e.call.Fields["variables"].(object))
		assert.NoError(e.t, err)
	}
	return arguments
}
