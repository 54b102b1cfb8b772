module github.com/ebreplique/replique/bench

go 1.26.0

require (
	github.com/ebreplique/replique v0.0.0
	github.com/yuin/gopher-lua v1.1.2
)

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/pelletier/go-toml/v2 v2.4.3 // indirect
	github.com/yuin/goldmark v1.8.7 // indirect
	golang.org/x/text v0.44.0 // indirect
	znkr.io/diff v1.0.0 // indirect
)

replace github.com/ebreplique/replique => ../
