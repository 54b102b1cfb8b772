package machine

import (
	"errors"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxNested bounds computed variables and storylets that read each other.
const maxNested = 1000

// home is where code that belongs to no statement was written, which decides the node that it means by a name.
type home struct {
	// node is the storylet whose header is being evaluated, and path the file of the computed variable that is.
	node *program.Node
	path string
}

// evaluateIn is Evaluate for a storylet's header or a computed variable.
func (r *Runner) evaluateIn(at home, code program.Range) (value.Value, error) {
	if r.nested >= maxNested {
		return value.Value{}, value.Faultf("call-depth-limit",
			"computed variables and storylets read each other %d deep; look for a storylet whose condition counts its own pool", maxNested)
	}
	outer := r.home
	r.home = at
	result, err := r.Evaluate(code)
	r.home = outer
	return result, err
}

// computedError is the failure of a computed variable, whose name it has been given.
type computedError struct{ error }

func (e computedError) Unwrap() error { return e.error }

// computeVariable evaluates a computed variable, which takes a step.
func (r *Runner) computeVariable(name string) (value.Value, error) {
	computed := r.Story.Program.Computed[name]
	if r.State == Stepping {
		r.budget--
	}
	result, err := r.evaluateIn(home{r.home.node, computed.Path}, computed.Code)
	if _, named := errors.AsType[computedError](err); named || err == nil || errors.Is(err, ErrInterrupted) {
		return result, err
	}
	failure := Coded(err)
	failure.Message = "in the computed variable `$" + name + "`: " + failure.Message
	return result, computedError{failure}
}

// fetch returns what an operand holds or, for a computed variable, gives now. That may be nothing.
func (r *Runner) fetch(operand int32) (value.Value, error) {
	v := r.LookUp(operand)
	if v.IsSet() || operand < program.Temps {
		return v, nil
	}
	if variable := &r.Story.Program.Variables[operand-program.Temps]; variable.Computed {
		return r.computeVariable(variable.Name)
	}
	return v, nil
}

// readForGame evaluates a computed variable outside any script. The game may do
// so in every frame, so the generator stays as it was. A failure goes to the log.
func (r *Runner) readForGame(name string) (result value.Value) {
	random := r.Random
	defer func() { r.Random = random }()
	var err error
	r.Guard(func() { result, err = r.computeVariable(name) })
	if s := r.Story; err != nil && !errors.Is(err, ErrInterrupted) && !s.warnedOf[name] {
		s.warnedOf[name] = true
		s.Logger().Warn("ebreplique: " + string(Coded(err).Code) + ": " + Coded(err).Message)
	}
	return result
}
