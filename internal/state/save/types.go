package save

import "github.com/ebreplique/replique/internal/base/value"

// Type is that of a variable's default. Ints and floats are one. It is "" where a save has recorded none.
type Type string

// undeclared is the type of a variable that scripts use and the schema does not declare.
const undeclared Type = "undeclared"

// TypeOf returns the type of a default.
func TypeOf(v value.Value) Type {
	switch v.Kind() {
	case value.KindBool:
		return "bool"
	case value.KindInt, value.KindFloat:
		return "number"
	case value.KindString:
		return "string"
	case value.KindDict:
		return "dict"
	case value.KindList:
		return "list"
	}
	return undeclared
}

// IsDeclared reports whether the type is that of a default.
func (t Type) IsDeclared() bool { return t != "" && t != undeclared }

// TypeOf returns the type that the save records for a variable. Version 1 has only some defaults to tell by.
func (s *Story) TypeOf(name Text) Type {
	for _, types := range [...]map[Text]Type{s.Types, s.FormerTypes} {
		if recorded, ok := types[name]; ok {
			return recorded
		}
	}
	for _, defaults := range [...]Variables{s.RunnerDefaults, s.DictDefaults} {
		if declared, ok := defaults[name]; ok {
			return TypeOf(declared.Value)
		}
	}
	return ""
}
