package form

import (
	"encoding"
	"maps"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/op"
)

// A Describer makes JSON schemas, and adds those that have names to its registry.
// It reads results itself, since huma misses the keys of an embedded struct that is not exported.
type Describer struct{ huma.Registry }

// SchemaName names a type's schema by its package too, as in GoblinsEntry.
func SchemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	owner := huma.DefaultSchemaNamer(reflect.TypeFor[struct{}](), path.Base(t.PkgPath()))
	if strings.Contains(t.PkgPath(), "/internal/server") || !strings.Contains(t.PkgPath(), "ludoprobe") || owner == name {
		return name
	}
	return owner + name
}

// Inputs describes the request that [Fill] takes.
func (d Describer) Inputs(call op.Call) *huma.Schema {
	request := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}, AdditionalProperties: false}
	for _, input := range call.Inputs {
		s := d.Of(reflect.TypeFor[upload]())
		switch input.Value.Interface().(type) {
		case op.File:
		case op.Folder:
			input.Help = "a zip file of the folder's contents"
		case op.TextOrFile:
			s = &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, s}}
		case op.NamedFiles:
			s = &huma.Schema{Type: huma.TypeObject, AdditionalProperties: s}
		default:
			if s = d.Of(input.Value.Type()); !input.Value.IsZero() {
				s.Default = input.Value.Interface()
			}
		}
		s.Description, request.Properties[input.Name] = input.Help, s
		if isRequired(input) {
			request.Required = append(request.Required, input.Name)
		}
	}
	return request
}

// Of describes what encoding/json makes of a type.
func (d Describer) Of(t reflect.Type) *huma.Schema {
	switch value := reflect.Zero(t).Interface().(type) {
	case op.Shaped:
		s := &huma.Schema{}
		for _, shape := range value.Shapes() {
			s.AnyOf = append(s.AnyOf, d.Of(reflect.TypeOf(shape)))
		}
		return s
	case encoding.TextMarshaler:
		return &huma.Schema{Type: huma.TypeString}
	case []byte:
		return &huma.Schema{Type: huma.TypeString, ContentEncoding: "base64"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.Of(t.Elem())
	case reflect.Slice, reflect.Array:
		return &huma.Schema{Type: huma.TypeArray, Items: d.Of(t.Elem())}
	case reflect.Map:
		return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: d.Of(t.Elem())}
	case reflect.Struct:
		return d.named(t)
	}
	return huma.SchemaFromType(d.Registry, t)
}

func (d Describer) named(t reflect.Type) *huma.Schema {
	s := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	if t.Name() == "" {
		d.addFields(s, t)
		return s
	}
	name := SchemaName(t, "")
	if d.Map()[name] == nil {
		d.Map()[name] = s // before its fields, one of which may be of this type
		d.addFields(s, t)
	}
	return &huma.Schema{Ref: "#/components/schemas/" + name}
}

func (d Describer) addFields(s *huma.Schema, t reflect.Type) {
	embedded := &huma.Schema{Properties: map[string]*huma.Schema{}}
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch kind := field.Type.Kind(); {
		case field.Anonymous && key == "" && kind == reflect.Struct:
			d.addFields(embedded, field.Type)
		case field.Anonymous && key == "" && kind == reflect.Pointer: // whose keys are there only if it is
			d.addFields(&huma.Schema{Properties: embedded.Properties}, field.Type.Elem())
		case field.IsExported() && key != "-":
			if key == "" {
				key = field.Name
			}
			property := d.Of(field.Type)
			if !strings.Contains(options, "omit") {
				s.Required = append(s.Required, key)
				if kind == reflect.Pointer {
					property = &huma.Schema{AnyOf: []*huma.Schema{property, {Type: "null"}}}
				}
			}
			property.Description, s.Properties[key] = field.Tag.Get("doc"), property
		}
	}
	for _, key := range embedded.Required {
		if s.Properties[key] == nil {
			s.Required = append(s.Required, key)
		}
	}
	maps.Copy(embedded.Properties, s.Properties) // a struct's own keys hide those that it embeds
	maps.Copy(s.Properties, embedded.Properties)
}
