// Package watch lets writers edit scripts while the game runs. Whenever one of
// them saves a file, the dialogues that are playing go on in the new text.
//
//	scripts := assets.Load(os.DirFS("dialogue"), ".")
//	stop, err := watch.Folder(scripts, "dialogue")
//	…
//	talk := ebreplique.New(scripts)
//
// It is a package of its own so that a game which does not import it links no
// file watcher. In a browser it does nothing.
package watch
