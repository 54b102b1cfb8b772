package main

import "log"

func compareDrawing(func(string) bool, uint64, table) {
	log.Print("bench: no rows for drawing, since Ebitengine does not start under Node.js")
}
