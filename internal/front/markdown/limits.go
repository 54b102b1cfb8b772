package markdown

import (
	"fmt"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/tree"
)

const (
	tooDeep    diag.Code = "nesting-too-deep"
	tooComplex diag.Code = "markdown-too-complex"
)

// refusal is the panic that ends the reading of a file at a limit.
type refusal struct {
	at      int
	code    diag.Code
	message string
}

func refusalf(at int, code diag.Code, format string, args ...any) *refusal {
	return &refusal{at, code, fmt.Sprintf(format, args...)}
}

// reportRefusal, when deferred, turns a [refusal] into a diagnostic.
func (r *reader) reportRefusal() {
	switch why := recover().(type) {
	case nil:
	case *refusal:
		r.report.Errorf(tree.Span{Start: int32(why.at), End: int32(why.at) + 1}, why.code, "%s", why.message)
	default:
		panic(why)
	}
}

// allowance bounds the bytes of styles, link targets and speakers' tags. Each
// is written once but may be repeated on many lines, so that a small file could fill memory.
type allowance int

// repeatCost stands for the memory of a style or a tag, apart from its text.
const repeatCost = 16

func allowanceFor(script string) allowance { return allowance(32*len(script) + 4<<20) }

func (a *allowance) spend(at tree.Span, name, value string) {
	*a -= allowance(repeatCost + len(name) + len(value))
	if *a < 0 {
		panic(refusalf(int(at.Start), tooComplex,
			"styles, link targets or speakers' tags repeat on so many lines that the script grows over 32 times; use fewer or shorter ones"))
	}
}
