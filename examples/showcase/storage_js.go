package main

import (
	"fmt"
	"io/fs"
	"syscall/js"
)

const storageKey = "ebreplique-showcase"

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

func writeSave(data []byte) error {
	_, err := callStorage("setItem", storageKey, string(data))
	return err
}

func readSave() ([]byte, error) {
	item, err := callStorage("getItem", storageKey)
	switch {
	case err != nil:
		return nil, err
	case item.IsNull():
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}
