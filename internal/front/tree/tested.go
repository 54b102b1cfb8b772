package tree

import "github.com/ebreplique/replique/internal/base/value"

// WordsSought returns the variable that an expression looks up among words that
// are written out, and those words. Both of these give $quest, with asked and done:
//
//	select($quest, {asked: "Well?", done: "Thanks.", other: "Hello."})
//	[asked, done] has $quest
func WordsSought(e Expr) (sought *Var, among []Key) {
	switch e := e.(type) {
	case *Call:
		if e.Builtin == nil || e.Name != "select" || len(e.Args) != 2 {
			return nil, nil
		}
		sought, _ = e.Args[0].(*Var)
		if dict, isWrittenOut := e.Args[1].(*Dict); isWrittenOut && sought != nil {
			for _, entry := range dict.Entries {
				if entry.Key.Name != "other" {
					among = append(among, entry.Key)
				}
			}
		}
	case *Binary:
		sought, _ = e.Right.(*Var)
		if list, isWrittenOut := e.Left.(*List); isWrittenOut && sought != nil && e.Op == value.Has {
			for _, item := range list.Items {
				if word, isWord := Word(item); isWord {
					among = append(among, Key{item.Where(), word})
				}
			}
		}
	}
	return sought, among
}
