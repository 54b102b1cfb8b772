package value

import (
	"fmt"
	"math"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Limits on what a script can build. A loop that doubles a value stops here.
const (
	// MaxSize bounds the bytes of a string, and of all the keys and values in a dict or a list.
	MaxSize = 1 << 20
	// MaxDepth bounds how deep dicts and lists nest.
	MaxDepth = 100
)

// Fault is a run-time error that does not know its place in a script yet.
type Fault struct {
	Code    diag.Code
	Message string
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns a [*Fault].
func Faultf(code diag.Code, format string, args ...any) error {
	return &Fault{code, fmt.Sprintf(format, args...)}
}

// Admit refuses a value that no script may hold: one that is too large, too
// deep, or has an infinity or a NaN in it.
func Admit(v Value) error {
	if v.box == &intBox {
		return nil
	}
	return admit(v)
}

func admit(v Value) error {
	switch {
	case !v.finite():
		return Faultf("overflow", "the result is not a finite number")
	case v.size() > MaxSize:
		return Faultf("value-too-large", "this %s is over the limit of %d bytes; look for a loop that keeps growing it", v.Kind(), MaxSize)
	case v.IsSet() && v.box.depth > MaxDepth:
		return Faultf("value-too-large", "dicts and lists nest more than %d deep; look for a loop that puts one inside itself", MaxDepth)
	}
	return nil
}

// Size returns about how many bytes values take to print.
func Size(values []Value) (size int) {
	for _, v := range values {
		size += int(v.size())
	}
	return size
}

func (v Value) finite() bool {
	if f, ok := v.AsFloat(); ok {
		return !math.IsInf(f, 0) && !math.IsNaN(f)
	}
	return v.box == nil || !v.box.nonFinite
}

func (v Value) size() uint64 {
	switch v.Kind() {
	case KindString:
		return uint64(len(v.box.text))
	case KindDict, KindList:
		return v.bits
	}
	return 8
}

func unknownKey(dict Dict, key string) error {
	keys := make([]string, dict.Len())
	for i, entry := range dict.entries {
		keys[i] = entry.Key
	}
	return Faultf("unknown-key", "the dict has no key `%s`%s", key, diag.DidYouMean(key, keys))
}
