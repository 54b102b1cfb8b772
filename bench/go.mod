module github.com/ebreplique/replique/bench

go 1.26.0

require (
	github.com/ebreplique/replique v0.0.0
	github.com/yuin/gopher-lua v1.1.2
)

replace github.com/ebreplique/replique => ../
