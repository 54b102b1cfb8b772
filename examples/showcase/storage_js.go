package main

import (
	"fmt"
	"io/fs"
	"syscall/js"
)

var storageKeys = map[string]string{saveName: "ebreplique-showcase", languageName: "ebreplique-showcase-language"}

// callStorage turns into an error what localStorage throws when it is full or forbidden.
func callStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("localStorage: %v", thrown)
		}
	}()
	// Even reading the property can throw, and Go recovers only from what a call throws.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return storage.Call(method, args...), nil
}

func writeStored(name string, data []byte) error {
	_, err := callStorage("setItem", storageKeys[name], string(data))
	return err
}

func readStored(name string) ([]byte, error) {
	item, err := callStorage("getItem", storageKeys[name])
	switch {
	case err != nil:
		return nil, err
	case item.IsNull():
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}
