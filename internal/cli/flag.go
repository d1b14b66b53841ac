package cli

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ludoprobe/ludoprobe/internal/op"
)

// A flagValue sets a field from the command line. Unlike pflag's own values it
// accepts pointer fields, reads 010 as ten, and explains in words what a wrong value should be.
type flagValue struct{ field reflect.Value }

var placeholderPattern = regexp.MustCompile(`\b[A-Z]+\b`)

// addInputs adds a flag for each input that is not a positional argument.
func addInputs(flags *pflag.FlagSet, inputs []op.Input) {
	for _, input := range inputs {
		if input.Env != "" {
			input.Help += " (default: $" + input.Env + ")"
		}
		if input.Arg == "" {
			addFlag(flags, flagName(input.Name), input.Help, input.Value.Addr().Interface())
		}
	}
}

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// addFlag adds a flag that sets *pointer. The first word in capitals in help is shown as the name of its value.
func addFlag(flags *pflag.FlagSet, name, help string, pointer any) {
	value := flagValue{reflect.ValueOf(pointer).Elem()}
	if at := placeholderPattern.FindStringIndex(help); at != nil && value.Type() != "bool" {
		help = help[:at[0]] + "`" + help[at[0]:at[1]] + "`" + help[at[1]:]
	}
	if flag := flags.VarPF(&countedFlag{flagValue: value}, name, "", help); value.Type() == "bool" {
		flag.NoOptDefVal = "true"
	}
}

// A countedFlag notices when it is given a second, different value.
type countedFlag struct {
	flagValue
	latest   *string
	replaced bool
}

func (f *countedFlag) Set(text string) error {
	if f.latest != nil && *f.latest != text && f.field.Kind() != reflect.Slice {
		f.replaced = true
	}
	f.latest = &text
	return f.flagValue.Set(text)
}

// warnOfRepeatedFlags does not show the values, because a flag may hold a password.
func warnOfRepeatedFlags(flags *pflag.FlagSet, warn func(string)) {
	flags.Visit(func(flag *pflag.Flag) {
		if counted, ok := flag.Value.(*countedFlag); ok && counted.replaced {
			warn("--" + flag.Name + " is given more than once, and takes one value; only the last one counts")
		}
	})
}

func (f flagValue) Type() string { return f.field.Kind().String() }

// String is the default that help shows.
func (f flagValue) String() string {
	if f.field.IsZero() {
		return ""
	}
	return fmt.Sprint(reflect.Indirect(f.field))
}

func (f flagValue) Set(text string) error {
	field := f.field
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	switch input := field.Addr().Interface().(type) {
	case *op.File: // these are opened once the whole command line has been read
		input.Name = text
		return mustBe(text != "", "the path of a file")
	case *op.Folder:
		input.Name = text
		return mustBe(text != "", "the path of a folder")
	case *op.TextOrFile:
		input.Text = text
		return nil
	case *op.NamedFiles:
		name, path, _ := strings.Cut(text, "=")
		*input = append(*input, op.NamedFile{Name: name, File: op.File{Name: path}})
		return mustBe(name != "" && path != "", "a name and a path, as in cards=cards.xlsx")
	case *op.List:
		for item := range strings.SplitSeq(text, ",") {
			*input = append(*input, strings.TrimSpace(item))
		}
		return nil
	case *[]string:
		*input = append(*input, text)
		return nil
	}
	switch field.Kind() {
	case reflect.String:
		field.SetString(text)
	case reflect.Bool:
		on, err := strconv.ParseBool(text)
		field.SetBool(on)
		return mustBe(err == nil, "true or false")
	case reflect.Int:
		n, err := strconv.Atoi(text)
		field.SetInt(int64(n))
		return mustBe(err == nil, "a whole number of up to 18 digits")
	case reflect.Uint64:
		n, err := strconv.ParseUint(text, 10, 64)
		field.SetUint(n)
		return mustBe(err == nil, fmt.Sprint("a whole number from 0 to ", uint64(math.MaxUint64)))
	case reflect.Float64:
		x, err := strconv.ParseFloat(text, 64)
		field.SetFloat(x)
		return mustBe(err == nil && !math.IsNaN(x) && !math.IsInf(x, 0), "a number, such as 0.5")
	default:
		return fmt.Errorf("a %s cannot be given on the command line", field.Type())
	}
	return nil
}

func mustBe(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("it must be " + what)
}
