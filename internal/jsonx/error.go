// Package jsonx reads JSON that people and models wrote. Its errors give the
// line, the column and the mend.
package jsonx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Unmarshal is [json.Unmarshal] with errors that a person can act on.
func Unmarshal(data []byte, out any, options ...json.Options) error {
	if err := json.Unmarshal(data, out, options...); err != nil {
		return explain(data, err)
	}
	return nil
}

// A fault is an error at a place in a text. Its line is counted only when it is
// printed, so that trying many places stays linear.
type fault struct {
	before  []byte // the text up to the place
	pointer jsontext.Pointer
	err     error
}

func (f *fault) Unwrap() error { return f.err }

func (f *fault) Error() string {
	line := bytes.Count(f.before, []byte("\n")) + 1
	column := utf8.RuneCount(lastLine(f.before)) + 1
	if f.pointer == "" {
		return fmt.Sprintf("line %d, column %d: %v", line, column, f.err)
	}
	return fmt.Sprintf("line %d, column %d (%s): %v", line, column, dotted(f.pointer), f.err)
}

func lastLine(text []byte) []byte { return text[bytes.LastIndexByte(text, '\n')+1:] }

// dotted writes /findings/2/line as findings[2].line.
func dotted(pointer jsontext.Pointer) string {
	const longest = 120
	var path strings.Builder
	for token := range pointer.Tokens() {
		if path.Len() > longest {
			return path.String()[1:] + "…"
		}
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
			continue
		}
		quoted := fmt.Sprintf("%.40q", token)
		path.WriteString("." + quoted[1:len(quoted)-1])
	}
	return strings.TrimPrefix(path.String(), ".")
}

var (
	errCutOff   = errors.New("the JSON is cut off: produce the file again")
	errNotUTF8  = errors.New("the text is not UTF-8: save the file as UTF-8")
	errConflict = errors.New("found a merge conflict marker: resolve the conflict")
	errTooDeep  = errors.New("the JSON is nested more than 10,000 deep: flatten it")
)

func errDuplicate(key string) error {
	return fmt.Errorf("the key %.40q is given twice: keep one", key)
}

func errKind(found jsontext.Kind, want string) error {
	return fmt.Errorf("found %s: write %s", kindName(found), want)
}

// explain rewords an error of the json packages.
func explain(data []byte, err error) *fault {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at := min(int(syntax.ByteOffset), len(data))
		if errors.Is(err, io.ErrUnexpectedEOF) {
			at = len(data)
		}
		return &fault{data[:at], syntax.JSONPointer, explainSyntax(syntax, data[at:])}
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return &fault{data[:min(int(semantic.ByteOffset), len(data))], semantic.JSONPointer, explainMeaning(semantic)}
	}
	if errors.Is(err, io.EOF) {
		err = errCutOff
	}
	return &fault{before: data, err: err}
}

func explainSyntax(err *jsontext.SyntacticError, rest []byte) error {
	char, size := utf8.DecodeRune(rest)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errCutOff
	case errors.Is(err, jsontext.ErrDuplicateName):
		return errDuplicate(err.JSONPointer.LastToken())
	case bytes.HasPrefix(rest, []byte("<<<<<<<")):
		return errConflict
	case char == utf8.RuneError && size == 1:
		return errNotUTF8
	case strings.Contains(err.Err.Error(), "max depth"): // the decoder does not export this error
		return errTooDeep
	}
	return fmt.Errorf("%w: correct the JSON here", err.Err)
}

func explainMeaning(err *json.SemanticError) error {
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("unknown key %.40q: correct or remove it", err.JSONPointer.LastToken())
	case errors.Is(err, strconv.ErrSyntax), errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("found %.40s: write %s in range", []byte(err.JSONValue), typeName(err.GoType))
	case err.Err != nil:
		return err.Err
	}
	return errKind(err.JSONKind, typeName(err.GoType))
}

const (
	aText   = "text in quotes"
	aWhole  = "a whole number"
	aTruth  = "true or false"
	aList   = "a list in [ ]"
	aRecord = "an object in { }"
)

func kindName(kind jsontext.Kind) string {
	switch kind {
	case '"':
		return "text"
	case '0':
		return "a number"
	case '[':
		return "a list"
	case '{':
		return "an object"
	}
	return kind.String()
}

func typeName(t reflect.Type) string {
	if t == nil {
		return "another value"
	}
	switch zero := reflect.Zero(t); {
	case zero.CanInt(), zero.CanUint():
		return aWhole
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.Bool:
		return aTruth
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return aList
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Map:
		return aRecord
	}
	return aText
}
