package watch_test

import (
	"log"
	"os"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/assets/watch"
)

func ExampleFolder() {
	scripts := assets.Load(os.DirFS("dialogue"), ".")
	stop, err := watch.Folder(scripts, "dialogue")
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
}
