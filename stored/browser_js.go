package stored

import (
	"cmp"
	"fmt"
	"io/fs"
	"syscall/js"
)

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

// Write replaces the item in one step.
func (i Item) Write(data []byte) error {
	_, err := callStorage("setItem", cmp.Or(i.Key, i.Path), string(data))
	return err
}

// Read returns what was last written.
func (i Item) Read() ([]byte, error) {
	item, err := callStorage("getItem", cmp.Or(i.Key, i.Path))
	switch {
	case err != nil:
		return nil, err
	case item.IsNull():
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}
