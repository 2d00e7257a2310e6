package secret

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// decodeExtra returns the value of a finding's Extra, or nil if that is not JSON.
func decodeExtra(extra json.RawMessage) any {
	if len(extra) == 0 {
		return nil
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(extra))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// eachString visits the strings in a JSON value, each with the name that it stands under.
func eachString(name string, value any, visit func(name, text string)) {
	switch value := value.(type) {
	case string:
		visit(name, value)
	case []any:
		for _, item := range value {
			eachString(name, item, visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			eachString(name, value[name], visit)
		}
	}
}

// maskExtra masks the names, strings and numbers in a finding's Extra, which stays JSON.
// With nothing to mask, it keeps its bytes.
func maskExtra(extra json.RawMessage, mask func(string) string) json.RawMessage {
	changed := false
	var walk func(any) any
	walk = func(value any) any {
		switch value := value.(type) {
		case string, json.Number:
			text := fmt.Sprint(value)
			if masked := mask(text); masked != text {
				changed = true
				return masked
			}
		case []any:
			for i := range value {
				value[i] = walk(value[i])
			}
		case map[string]any:
			masked := make(map[string]any, len(value))
			for _, name := range slices.Sorted(maps.Keys(value)) {
				masked[fmt.Sprint(walk(name))] = walk(value[name])
			}
			return masked
		}
		return value
	}
	if value := walk(decodeExtra(extra)); changed {
		extra, _ = json.Marshal(value) // it came from JSON
	}
	return extra
}
