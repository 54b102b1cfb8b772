package save

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/state/align"
)

// Text is a string as a save holds it. JSON has no way to write bytes that are
// not UTF-8, so such a string is a NUL and then its base64.
type Text string

const escaped = "\x00"

// TextOf returns the form in which a save holds s.
func TextOf(s string) Text {
	if utf8.ValidString(s) && !strings.HasPrefix(s, escaped) {
		return Text(s)
	}
	return Text(escaped + base64.StdEncoding.EncodeToString([]byte(s)))
}

// String undoes [TextOf].
func (t Text) String() string {
	if encoded, ok := strings.CutPrefix(string(t), escaped); ok {
		if s, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			return string(s)
		}
	}
	return string(t)
}

// Variables holds values by name.
type Variables map[Text]Value

// Value is a value that comes back exactly. A float always has a point or an exponent, and an int never.
type Value struct{ value.Value }

// IsZero reports whether the value is unset.
func (v Value) IsZero() bool { return !v.IsSet() }

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	if s, ok := v.AsString(); ok {
		return json.Marshal(TextOf(s))
	}
	if dict, ok := v.AsDict(); ok {
		entries := make(Variables, dict.Len())
		for key, entry := range dict.All() {
			entries[TextOf(key)] = Value{entry}
		}
		return json.Marshal(entries)
	}
	if list, ok := v.AsList(); ok {
		items := make([]Value, len(list))
		for i, item := range list {
			items[i].Value = item
		}
		return json.Marshal(items)
	}
	return v.Value.MarshalJSON()
}

// UnmarshalJSON implements [json.Unmarshaler]. It refuses what no script may hold.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	var decoded any
	switch data[0] {
	case '{', '[':
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err = decoder.Decode(&decoded)
	case '"', 'n':
		err = json.Unmarshal(data, &decoded)
	case 't', 'f':
		decoded = data[0] == 't'
	default:
		decoded = json.Number(data)
	}
	if err == nil {
		v.Value, err = valueOf(decoded)
	}
	return err
}

// valueOf recurses no deeper than the JSON decoder lets a text nest.
func valueOf(decoded any) (v value.Value, err error) {
	switch decoded := decoded.(type) {
	case nil:
	case bool:
		v = value.Bool(decoded)
	case string:
		v = value.String(Text(decoded).String())
	case json.Number:
		v, err = numberOf(string(decoded))
	case map[string]any:
		entries := make([]value.Entry, 0, len(decoded))
		for key, entry := range decoded {
			held, err := valueOf(entry)
			if err != nil {
				return held, err
			}
			entries = append(entries, value.Entry{Key: Text(key).String(), Value: held})
		}
		v = value.NewDict(entries)
	case []any:
		items := make([]value.Value, len(decoded))
		for i, item := range decoded {
			items[i], err = valueOf(item)
			if err != nil {
				return v, err
			}
		}
		v = value.NewList(items)
	}
	if err == nil {
		err = value.Admit(v)
	}
	return v, err
}

func numberOf(text string) (value.Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n), nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || !strings.ContainsAny(text, ".eE") {
		return value.Value{}, fmt.Errorf("the number %.30s is out of range", text)
	}
	return value.Float(f), nil
}

// Sketch is an [align.Sketch], in base64.
type Sketch struct{ *align.Sketch }

// MarshalText implements [encoding.TextMarshaler].
func (s Sketch) MarshalText() ([]byte, error) {
	return base64.RawStdEncoding.AppendEncode(nil, s.Append(make([]byte, 0, 128))), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Sketch) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	sketch, err := align.ReadSketch(data)
	s.Sketch = &sketch
	return err
}

// Deeds is an [align.Deeds], in base64.
type Deeds align.Deeds

// MarshalText implements [encoding.TextMarshaler].
func (d Deeds) MarshalText() ([]byte, error) {
	return base64.RawStdEncoding.AppendEncode(nil, align.Deeds(d).Append(nil)), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Deeds) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	deeds, err := align.ReadDeeds(data)
	*d = Deeds(deeds)
	return err
}

// Marks is a list of hashes, as little-endian words in base64.
type Marks []uint32

// MarshalText implements [encoding.TextMarshaler].
func (m Marks) MarshalText() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, []uint32(m))
	return base64.RawStdEncoding.AppendEncode(nil, data), err
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Marks) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*m = make(Marks, (len(data)+3)/4) // so that a word which is cut short fails
	_, err = binary.Decode(data, binary.LittleEndian, []uint32(*m))
	return err
}

// Statements is an [align.Outline], in base64.
type Statements align.Outline

// MarshalText implements [encoding.TextMarshaler].
func (s Statements) MarshalText() ([]byte, error) {
	return base64.RawStdEncoding.AppendEncode(nil, align.Outline(s).Append(make([]byte, 0, 28*len(s)))), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Statements) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	outline, err := align.ReadOutline(data)
	*s = Statements(outline)
	return err
}
