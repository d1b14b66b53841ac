package openapi

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/lab"
)

const schemaPrefix = "#/components/schemas/"

// schemaNames names a schema by its type and by the group of routes that first uses it, as in GoblinsEntry.
// Groups are command words, so moving or renaming a Go package changes no name.
type schemaNames struct {
	group  string
	byType map[reflect.Type]string
	taken  map[string]reflect.Type
}

// SetGroup sets the prefix for the names of schemas that are first used from now on.
func (a *API) SetGroup(word string) {
	a.names.group = huma.DefaultSchemaNamer(reflect.TypeFor[struct{}](), word)
}

func (n *schemaNames) nameOf(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if t.Kind() != reflect.Struct || t.Name() == "" {
		return name
	}
	if known, ok := n.byType[t]; ok {
		return known
	}
	name = n.group + strings.TrimPrefix(name, n.group)
	if other, ok := n.taken[name]; ok {
		panic(fmt.Sprintf("the types %v and %v would both have the schema name %s; rename one", other, t, name))
	}
	n.byType[t] = name
	n.taken[name] = t
	return name
}

// InputSchema describes the request body that [form.Decode] accepts for a call.
func (a *API) InputSchema(call op.Call) *huma.Schema {
	request := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}, AdditionalProperties: false}
	for _, input := range call.Inputs {
		s := a.TypeSchema(reflect.TypeFor[form.Upload]())
		switch input.Value.Interface().(type) {
		case op.File:
		case op.Folder:
			input.Help = "a zip file of the folder's contents"
		case op.TextOrFile:
			s = &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, s}}
		case op.NamedFiles:
			s = &huma.Schema{Type: huma.TypeObject, AdditionalProperties: s}
		default:
			s = a.TypeSchema(input.Value.Type())
			if !input.Value.IsZero() {
				s.Default = input.Value.Interface()
			}
		}
		switch input.Value.Interface().(type) {
		case lab.Seed, *lab.Seed:
			digits := &huma.Schema{Type: huma.TypeString, Pattern: "^[0-9]+$"}
			s = &huma.Schema{AnyOf: []*huma.Schema{s, digits}, Default: s.Default}
		}
		s.Description = input.Help
		request.Properties[input.Name] = s
		if input.Required() {
			request.Required = append(request.Required, input.Name)
		}
	}
	return request
}

// TypeSchema describes the JSON that encoding/json writes for a type.
// It does not use huma for structs, because huma misses the keys of an unexported embedded struct.
func (a *API) TypeSchema(t reflect.Type) *huma.Schema {
	switch value := reflect.Zero(t).Interface().(type) {
	case op.Union:
		s := &huma.Schema{}
		for _, shape := range value.Shapes() {
			s.AnyOf = append(s.AnyOf, a.TypeSchema(reflect.TypeOf(shape)))
		}
		return s
	case encoding.TextMarshaler:
		return &huma.Schema{Type: huma.TypeString}
	case []byte:
		return &huma.Schema{Type: huma.TypeString, ContentEncoding: "base64"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return a.TypeSchema(t.Elem())
	case reflect.Slice, reflect.Array:
		return &huma.Schema{Type: huma.TypeArray, Items: a.TypeSchema(t.Elem())}
	case reflect.Func: // an op.Stream, whose items are the argument of its yield function
		return &huma.Schema{Type: huma.TypeArray, Items: a.TypeSchema(t.In(0).In(0))}
	case reflect.Map:
		return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: a.TypeSchema(t.Elem())}
	case reflect.Struct:
		return a.structSchema(t)
	}
	return huma.SchemaFromType(a.Document().Components.Schemas, t)
}

func (a *API) structSchema(t reflect.Type) *huma.Schema {
	s := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	if t.Name() == "" {
		a.addFields(s, t)
		return s
	}
	name := a.names.nameOf(t, "")
	schemas := a.Document().Components.Schemas.Map()
	if schemas[name] == nil {
		schemas[name] = s // registered first, since a field may have this same type
		a.addFields(s, t)
	}
	return &huma.Schema{Ref: schemaPrefix + name}
}

func (a *API) addFields(s *huma.Schema, t reflect.Type) {
	embedded := &huma.Schema{Properties: map[string]*huma.Schema{}}
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch kind := field.Type.Kind(); {
		case field.Anonymous && key == "" && kind == reflect.Struct:
			a.addFields(embedded, field.Type)
		case field.Anonymous && key == "" && kind == reflect.Pointer: // it may be nil, so its keys are optional
			a.addFields(&huma.Schema{Properties: embedded.Properties}, field.Type.Elem())
		case field.IsExported() && key != "-":
			if key == "" {
				key = field.Name
			}
			property := a.TypeSchema(field.Type)
			if !strings.Contains(options, "omit") {
				s.Required = append(s.Required, key)
				if kind == reflect.Pointer {
					property = &huma.Schema{AnyOf: []*huma.Schema{property, {Type: "null"}}}
				}
			}
			property.Description = field.Tag.Get("doc")
			s.Properties[key] = property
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
