package main

import "log"

func compareBox(uint64, table) {
	log.Print("bench: no row for the box, since Ebitengine does not start under Node.js")
}
