package assets_test

import (
	"fmt"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
)

func ExampleLoad() {
	files := fstest.MapFS{ // or an embed.FS, an os.DirFS, a zip.Reader
		"dialogue/inn.rep":  {Data: []byte(":= start\nHost: Welcome.\n---\n")},
		"dialogue/shop.rep": {Data: []byte(":= start\n=> hagle\n---\n:= haggle\nPedlar: Ten.\n---\n")},
	}

	project, err := assets.Load(files, "dialogue").Wait()
	if err != nil {
		fmt.Println(err)
	}
	if project != nil {
		fmt.Println(project.Nodes("inn.rep"))
	}
	// Output:
	// dialogue: broken-script: the scripts have 1 error(s)
	// error[jump-unknown-node]: this file has no node `hagle`; did you mean `haggle`?
	//   --> shop.rep:2:1
	//    2 | => hagle
	//      | ^^^^^^^^
	//
	// [start]
}
