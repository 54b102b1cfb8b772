package project

import (
	"bytes"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
)

// ownSchema is the project's replique.toml as it was last read.
type ownSchema struct {
	data   []byte
	schema *schema.Schema
}

// readSchema returns the same pointer for as long as the file stays the same.
func (l *Loader) readSchema(name string) (*schema.Schema, error) {
	if l.Schema != nil {
		return l.Schema, nil
	}
	var data []byte
	var err error
	if name != "" {
		data, err = l.read(name)
	}
	if err != nil || l.own.schema == nil || !bytes.Equal(data, l.own.data) {
		l.own.data = bytes.Clone(data)
		l.own.schema, err = ParseSchema(name, data, err)
	}
	return l.own.schema, err
}

// ParseSchema takes what reading a schema gave, and fails with a [*diag.Failure] if it is refused.
func ParseSchema(name string, data []byte, readErr error) (*schema.Schema, error) {
	declared, refusals := schema.Parse(name, data)
	if readErr != nil {
		refusals = []diag.Diagnostic{unreadable(name, readErr)}
	}
	if len(refusals) == 0 && declared.Computed != nil {
		resolve.File(declared.Computed, declared) // it reports only gotos, which no expression has
		_, findings := check.File(declared.Computed, declared)
		refusals = diag.Errors(findings)
	}
	if len(refusals) > 0 {
		return nil, refusedSchema(name, refusals)
	}
	return declared, nil
}

func refusedSchema(name string, refusals []diag.Diagnostic) error {
	return &diag.Failure{Code: "invalid-schema", Message: "the schema is refused", File: name, Diagnostics: refusals}
}
