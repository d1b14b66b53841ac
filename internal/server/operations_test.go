package server_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func fileOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, _ := json.Marshal(map[string]any{"name": path, "data": data})
	return string(file)
}

func TestRoutesMatchTheCommandsAndTheirSchemas(t *testing.T) {
	t.Parallel()
	s, api := servertest.Start(t), server.Describe()
	for _, schema := range api.Components.Schemas.Map() {
		schema.PrecomputeMessages()
	}
	const risk, well = "../../examples/risk.star", "../../examples/well.star"
	for _, c := range []struct{ route, body, flags string }{
		{"dice", `{"expressions": ["4d6kh3"]}`, "4d6kh3"},
		{"dice", `{"expressions": ["d6!", "2d4"], "depth": 2}`, "d6!|2d4|--depth=2"},
		{"goblins/tournament", `{"games": 3, "worlds": ["small"], "seed": 7, "settle": null}`,
			"--games=3|--worlds=small|--seed=7"},
		{"goblins/tournament", `{"games": 1, "seed": "9007199254740993"}`, "--games=1|--seed=9007199254740993"},
		{"goblins/advise", `{"budget": 100, "worlds": ["small"]}`, "--budget=100|--worlds=small"},
		{"goblins/template", "", ""},
		{"catan/generate", `{"seed": 5, "lock": ["10=desert"]}`, "--seed=5|--lock=10=desert"},
		{"catan/survey", `{"boards": 1000}`, "--boards=1000"},
		{"boarding/raid", `{"class": "M6", "race": "argon", "marines": "9x80"}`, "--class=M6|--race=argon|--marines=9x80"},
		{"boarding/hull", `{"class": "M6", "race": "argon", "mechanics": "90,85"}`, "--class=M6|--race=argon|--mechanics=90,85"},
		{"retreat", `{"army": ["20 druids"], "against": ["2 dragons"], "difficulty": "smart"}`,
			"--army=20 druids|--against=2 dragons|--difficulty=smart"},
		{"models", "{}", ""},
		{"solve", `{"model": ` + fileOf(t, risk) + `, "set": ["attackers=4"]}`, risk + "|--set=attackers=4"},
		{"run", `{"model": ` + fileOf(t, risk) + `, "runs": 100}`, risk + "|--runs=100"},
		{"sweep", `{"model": ` + fileOf(t, risk) + `, "vary": ["attackers=1..3"]}`, risk + "|--vary=attackers=1..3"},
		{"matchup", `{"model": ` + fileOf(t, well) + `, "between": ["left", "right"]}`, well + "|--between=left,right"},
	} {
		args := append(strings.Split(c.route, "/"), strings.FieldsFunc(c.flags, func(r rune) bool { return r == '|' })...)
		got := servertest.Decode[any](t, s.Do("POST /api/v1/"+c.route, c.body).Expect(t, 200).Body)
		if want := servertest.Command[any](t, args...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v\nand the command %v", c.route, got, want)
		}
		var violations huma.ValidateResult
		schema := api.Paths["/api/v1/"+c.route].Post.Responses["200"].Content["application/json"].Schema
		huma.Validate(api.Components.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, got, &violations)
		if violations.Errors != nil {
			t.Errorf("%s does not fit its schema: %v", c.route, violations.Errors)
		}
	}
}

// Routes are promises. Add a new one to the list, and never take one out.
func TestTheRoutesAreThoseListed(t *testing.T) {
	var routes []string
	for path, item := range server.Describe().Paths {
		for _, operation := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if operation != nil {
				routes = append(routes, operation.Method+" "+path)
			}
		}
	}
	listed, err := os.ReadFile("testdata/routes.txt")
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(routes)
	if got := strings.Join(routes, "\n") + "\n"; got != string(listed) {
		t.Errorf("the routes are not those listed, but:\n%s", got)
	}
}

func TestProblemsNameTheField(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	for _, c := range []struct {
		route, body, location string
		line                  int
		words                 string
	}{
		{"dice", `{}`, "body.expressions", 0, "missing"},
		{"goblins/tournament", `{"seed": "18446744073709551616"}`, "body.seed", 0, "from 0 to 18446744073709551615"},
		{"dice", `{"expressions": "3d6"}`, "body.expressions", 0, "a list of strings"},
		{"dice", `{"expressions": ["3d6"], "dept": 2}`, "body.dept", 0, `did you mean "depth"`},
		{"dice", `{"expressions": ["3d6"], "depth": -1}`, "body.depth", 0, "depth"},
		{"dice", `{"expressions": ["3d"]}`, "body.expressions", 0, "3d"},
		{"dice?out=gif", threeDice, "query.out", 0, "svg"},
		{"goblins/check", `{"entries": {"text": "a,0,60,40,1,0,60,40\nb,90,60,40,1,0,60,40"}}`, "body.entries", 2, "190"},
		{"goblins/check", `{"entries": "entries.csv"}`, "body.entries", 0, "must be a file"},
		{"goblins/verify", `{"records": {"text": "PK"}}`, "body.records", 0, "zip"},
		{"goblins/tournament", `{"worlds": ["smal"]}`, "body.worlds", 0, "small"},
		{"catan/generate", `{"seed": -1}`, "body.seed", 0, "from 0 to"},
		{"catan/generate", `{"lock": ["99=ore"]}`, "body.lock", 0, "99"},
		{"catan/score", `{"board": "nonsense"}`, "body.board", 1, ""},
		{"boarding/raid", `{"class": "M9", "marines": "9x80"}`, "body.class", 0, "M9"},
		{"boarding/raid", `{"class": "M6", "race": "argon", "marines": "9x180"}`, "body.marines", 0, "180"},
		{"boarding/raid", `{"class": "M6", "marines": "9x80"}`, "body.race", 0, "missing"},
		{"retreat", `{"army": ["20 drids"], "against": ["2 dragons"], "difficulty": "smart"}`, "body.army", 0, "drids"},
		{"matchup", `{"model": "goblins"}`, "body.between", 0, "two"},
		{"run", `{"model": "nature", "set": ["rocks=7"]}`, "body.set", 0, "rocks"},
		{"solve", script("def start(p):\n    return finsh()\n"), "body.model", 2, "finsh"},
	} {
		answer := s.Do("POST /api/v1/"+c.route, c.body).Expect(t, 422)
		first := servertest.Decode[problem.Problem](t, answer.Body).Errors[0]
		if answer.Header.Get("Content-Type") != problem.MediaType || first.Location != c.location ||
			first.Line != c.line || !strings.Contains(first.Message, c.words) {
			t.Errorf("%s with %s gives %+v", c.route, c.body, first)
		}
	}
	s.Do(dice, "[1").Expect(t, 400, "one JSON object")
}

func TestRecordsDownloadedAsAZipPassVerification(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	records := s.Do("POST /api/v1/goblins/tournament?out=zip", short).Expect(t, 200, "report.html")
	if warning := records.Header.Get("Ludoprobe-Warning"); !strings.Contains(warning, "few%20games") {
		t.Errorf("the warning is %q", warning)
	}
	request, _ := json.Marshal(map[string]any{"records": map[string]any{"data": []byte(records.Body)}})
	s.Do("POST /api/v1/goblins/verify", string(request)).Expect(t, 200, `"same":true`)
	s.Do(dice+"?out=svg", threeDice).Expect(t, 200, "<svg")
}
