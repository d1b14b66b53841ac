package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// formatTable writes a table as "1:a|b 2:c|d".
func formatTable(table Table) string {
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, fmt.Sprintf("%d:%s", row.Line, joinCells(row.Cells, "|")))
	}
	return strings.Join(rows, " ")
}

func wantFault(t *testing.T, data []byte, encoding, want string) {
	t.Helper()
	_, err := Read(data, encoding)
	if !fault.Is(err) || !strings.HasPrefix(fault.InFile("f", err).Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestReadText(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "",
		"a,1\r\n\r\n,,\rb,2\n":         "1:a|1 4:b|2",
		"a;0,5%;1,5%;2,5%":             "1:a|0,5%|1,5%|2,5%",
		"a, b\t\t1":                    "1:a, b||1",
		"| a | 1 |":                    "1:|a|1|",
		"red  orcs 60 % 7\n\"b 2\" 1":  "1:red orcs|60 %|7 2:b 2|1",
		"name skill\nAnn 5\nBo 6":      "1:name|skill 2:Ann|5 3:Bo|6",
		"one two\nthree":               "1:one two 2:three",
		"sep=;\na,1,2;b":               "2:a,1,2|b",
		"Title\n,a, \"b,\"\"c\"\"\" ,": `1:Title 2:|a|b,"c"|`,
		"\"a\nb\",1\nc,2":              "1:a\nb|1 3:c|2",
		"\"a,1\n\"b\" c,2\nd,3":        `1:"a|1 2:"b" c|2 3:d|3`,
		"\u00a0Z\u0307\u00a0a\u200b,1": "1:Ż a|1",
		"'=1+1,'tis":                   "1:=1+1|'tis",
		"\xfe\xff\x01\x7b\x00,\x001":   "1:Ż|1",
	} {
		tables, err := Read([]byte(text), "")
		if err != nil || formatTable(tables[0]) != want {
			t.Errorf("%q: got %v, %v; want %q", text, tables, err, want)
		}
	}
}

func TestByteOrderMarkOverridesTheEncoding(t *testing.T) {
	for _, text := range []string{"\xaf", "\ufeffŻ"} {
		if tables, err := Read([]byte(text), "CP1250"); err != nil || formatTable(tables[0]) != "1:Ż" {
			t.Errorf("%q: got %v, %v", text, tables, err)
		}
	}
}

func TestTextFaults(t *testing.T) {
	wantFault(t, []byte("a\r\nb\r\xaf"), "", "f:3: this is not UTF-8 text")
	wantFault(t, []byte("\ufeffa\xaf"), "", "f:1: this is not UTF-8 text")
	wantFault(t, []byte("a\x00b\x00"), "", "f:1: there is a zero byte")
	wantFault(t, nil, "windows1250", `f: unknown encoding "windows1250"; did you mean "windows-1250"?`)
	wantFault(t, []byte("a\n"+strings.Repeat(",", 1<<20)), "", "f:2: the row is longer than 64 KiB")
	wantFault(t, []byte(strings.Repeat("a"+strings.Repeat(",", 999)+"\n", 501)), "", "f: the table is too large")
}

func TestEncodingFaultsSuggestAValue(t *testing.T) {
	asFlag := func(m fault.Mention) string { return m.Named("--" + m.Input) }
	for data, want := range map[string]string{"\xaf": "--encoding windows-1250", "a\x00": "--encoding utf-16le"} {
		_, err := Decode([]byte(data), "")
		if err == nil || !strings.Contains(fault.Describe(err, asFlag), want) {
			t.Errorf("%q: got %v, want %s in it", data, err, want)
		}
	}
}

func TestCodeFencesAreNotRows(t *testing.T) {
	table, err := readText("```csv\nname,cost\nImp,5\n```\n")
	if want := "2:name|cost 3:Imp|5"; err != nil || formatTable(table) != want {
		t.Errorf("got %q, %v; want %q", formatTable(table), err, want)
	}
}
