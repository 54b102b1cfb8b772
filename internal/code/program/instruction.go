package program

import "github.com/ebreplique/replique/internal/base/value"

// Instr is one instruction. What A, B and C mean depends on Op: see [Formats].
type Instr struct {
	Op    Op
	Flags Flags
	A     uint16
	B, C  int32
}

// Flags holds three bits and an operator.
type Flags uint8

// The bits.
const (
	// Step counts the instruction towards the step limit.
	Step Flags = 1 << iota
	// Alt selects the variant that the op's comment gives in brackets.
	Alt
	// Own makes the cells that the instruction names those of the runner, not the story.
	Own
	operatorShift = iota
)

// With returns the flags that carry an operator.
func With(op value.Operator) Flags { return Flags(op) << operatorShift }

// Operator returns the operator that the instruction applies.
func (in *Instr) Operator() value.Operator { return value.Operator(in.Flags >> operatorShift) }

// Alt reports whether the [Alt] bit is set.
func (in *Instr) Alt() bool { return in.Flags&Alt != 0 }

// Own reports whether the [Own] bit is set.
func (in *Instr) Own() bool { return in.Flags&Own != 0 }

// Op is an operation.
type Op uint8

// The operations. Those up to OpQuery write the slot A.
const (
	OpMove        Op = iota // B [even if unset]
	OpAdd                   // B + C
	OpAddInt                // B + the int C; under the operator -, that is B - the int -C
	OpSubtract              // B - C
	OpMultiply              // B * C
	OpMultiplyInt           // B * the int C
	OpCompare               // B op C
	OpCompareInt            // B op the int C
	OpBinary                // B op C, for any operator [under the loose rules]
	OpUnary                 // op B
	OpField                 // B's key or feature C [key only]
	OpDict                  // a dict of the keys B, popping their values
	OpList                  // a list of B popped values
	OpSetPath               // A, with B under the keys C, where "" stands for a popped index
	OpLocal                 // the local B, whose name is C
	OpAnswer                // what the game answered the command before this
	OpCall                  // the function C, of popped arguments and a last one, B
	OpPop                   // the top of the stack
	OpQuery                 // the game's answer to B, asked on line C; the operator bits hold a value.Want

	OpJump             // go to C
	OpJumpIf           // go to C if B is true [false]; the operator is the one that wants a bool, if any
	OpJumpIfCompare    // go to C if A op B holds [fails]
	OpJumpIfCompareInt // go to C if A op the int B holds [fails]
	OpJumpIfSpent      // go to C if the cell B is marked [unmarked]
	OpJumpIfGiven      // go to C if the local B has a value
	OpJumpIfEmpty      // go to C, and drop the inserts, if the text B comes out empty
	OpGuard            // unless the Guard B holds of the stack, push no value and go to C
	OpSetLocal         // put B in the local C [B must be a list]
	OpNext             // move the first item of the list in the local B to the local after it; with none, go to C
	OpSpend            // mark the cell B
	OpEnter            // count a visit in the cell B
	OpUnwind           // drop the newest detours, while they wait in files that share their nodes
	OpLeaveFor         // go to [detour to] a node, with B pushed arguments; linking replaces it
	OpDetour           // go to C, and come back
	OpJumpWith         // go to [detour to] C, with B pushed arguments as its first locals
	OpJumpNamed        // the same for the node that B names, with C pushed arguments
	OpReturn           // resume after the newest detour or call, or finish
	OpEnd              // finish
	OpGoto             // go to [call] the label B
	OpGotoNamed        // go to [call] the label that B names in the scope C
	OpEndBlock         // if the statement B was called or picked, go back
	OpPush             // push B
	OpInsert           // push B, the value of an inserted expression
	OpRetain           // pop an argument into the insert B of the text that is being evaluated
	OpKeep             // note the variable B, which the middle of this statement assigns, for a save
	OpUnavailable      // the next offer, at C, cannot be picked
	OpCarry            // the next offer stands for the item B [has a time limit of B seconds]
	OpOffer            // register a choice of text B whose body follows [and that a pick tests again]; go to C
	OpOption           // add an option of weight A [of none] and cell B whose body follows; go to C
	OpDraw             // enter an option by the mode A, for a pick of the C cells from B; with none, go on [warn unless they total 100]
	OpDrawPool         // detour to a storylet of the pool that B names, by the mode A; with none, go to C

	OpLine    // stop: speaker A says the C bytes of text from B
	OpText    // stop: the line of text B, its inserts on the stack
	OpCommand // stop: the [awaited] command C, of pushed arguments and a last one, B
	OpChoose  // stop: the registered choices [to shuffle]; with none available, go on if A is 1
	OpMenu    // stop: the registered choices, popping count, seconds and default; A gets each pick's text
	OpPause   // stop: wait B seconds [unskippably]
	OpClear   // stop: empty the part A of the stage
)

// Role says what a field of an instruction refers to, so that linking can move it.
type Role uint8

// The roles.
const (
	Plain   Role = iota // a number that linking leaves alone
	Operand             // a slot or, if negative, the constant ^n
	PC
	TextOffset
	SpeakerIndex
	TemplateIndex
	CalleeIndex
	KeysIndex
	CellIndex
	StmtIndex
	LabelIndex
	ScopeIndex
	Roles = iota
)

// Formats gives the roles of A, B and C for each operation.
var Formats = [...][3]Role{
	OpMove:             {Operand, Operand},
	OpAdd:              {Operand, Operand, Operand},
	OpAddInt:           {Operand, Operand},
	OpSubtract:         {Operand, Operand, Operand},
	OpMultiply:         {Operand, Operand, Operand},
	OpMultiplyInt:      {Operand, Operand},
	OpCompare:          {Operand, Operand, Operand},
	OpCompareInt:       {Operand, Operand},
	OpBinary:           {Operand, Operand, Operand},
	OpUnary:            {Operand, Operand},
	OpField:            {Operand, Operand, Operand},
	OpDict:             {Operand, KeysIndex},
	OpSetPath:          {Operand, Operand, KeysIndex},
	OpList:             {Operand},
	OpLocal:            {Operand, Plain, Operand},
	OpAnswer:           {Operand},
	OpCall:             {Operand, Operand, CalleeIndex},
	OpPop:              {Operand},
	OpQuery:            {Operand, Operand},
	OpJump:             {Plain, Plain, PC},
	OpJumpIf:           {Plain, Operand, PC},
	OpJumpIfCompare:    {Operand, Operand, PC},
	OpJumpIfCompareInt: {Operand, Plain, PC},
	OpJumpIfSpent:      {Plain, CellIndex, PC},
	OpJumpIfGiven:      {Plain, Plain, PC},
	OpJumpIfEmpty:      {Plain, TemplateIndex, PC},
	OpGuard:            {Plain, Plain, PC},
	OpSetLocal:         {Plain, Operand},
	OpNext:             {Plain, Plain, PC},
	OpSpend:            {Plain, CellIndex},
	OpEnter:            {Plain, CellIndex},
	OpDetour:           {Plain, Plain, PC},
	OpJumpWith:         {Plain, Plain, PC},
	OpJumpNamed:        {Plain, Operand},
	OpGoto:             {Plain, LabelIndex},
	OpGotoNamed:        {Plain, Operand, ScopeIndex},
	OpEndBlock:         {Plain, StmtIndex},
	OpPush:             {Plain, Operand},
	OpInsert:           {Plain, Operand},
	OpKeep:             {Plain, Operand},
	OpUnavailable:      {Plain, Plain, PC},
	OpCarry:            {Plain, Operand},
	OpOffer:            {Plain, TemplateIndex, PC},
	OpOption:           {Operand, CellIndex, PC},
	OpDraw:             {Plain, CellIndex},
	OpDrawPool:         {Plain, Operand, PC},
	OpLine:             {SpeakerIndex, TextOffset},
	OpText:             {Plain, TemplateIndex},
	OpCommand:          {Plain, Operand, CalleeIndex},
	OpMenu:             {Operand},
	OpPause:            {Plain, Operand},
	OpClear:            {},
}
