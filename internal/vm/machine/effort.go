package machine

import "github.com/ebreplique/replique/internal/base/value"

// entriesPerStep is how many options, storylets or names are looked at for one step. Their conditions take steps of their own.
const entriesPerStep = 16

// Spend counts work as further steps of the move. Past the limit, the next instruction fails.
func (r *Runner) Spend(steps int) { r.budget -= steps }

func (r *Runner) spendOn(values []value.Value) {
	for _, v := range values {
		r.Spend(value.Effort(v))
	}
}

// spendOnCall leaves out the lists and dicts that a builtin only looks into, so that those may be large.
func (r *Runner) spendOnCall(name string, args []value.Value, result value.Value) {
	r.Spend(value.MakeEffort(result))
	for _, arg := range args {
		if effort := value.Effort(arg); effort > 0 && !onlyLooksInto(name, arg) {
			r.Spend(effort)
		}
	}
}

func onlyLooksInto(name string, arg value.Value) bool {
	switch name {
	case "len":
		return arg.Kind() != value.KindString
	case "has", "select", "plural", "ordinal":
		return arg.Kind() == value.KindDict
	}
	return false
}
