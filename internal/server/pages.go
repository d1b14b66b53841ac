package server

import (
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/web"
)

// routePages serves the pages' files, and answers 404 for any path that has no route.
func (s *server) routePages() {
	s.api.Handle("/", func(w http.ResponseWriter, r *http.Request) error {
		name := strings.Trim(r.URL.Path, "/")
		if name == "" || slices.Contains(web.Pages(), name) {
			name = "index.html"
		}
		data, err := fs.ReadFile(web.Files(), name)
		if err != nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
			return problem.New(http.StatusNotFound,
				"there is no route %s %s; /openapi.json lists the routes, and the pages start at /",
				r.Method, fault.Quote(r.URL.Path))
		}
		w.Header().Set("Content-Type", mediaType(strings.TrimPrefix(path.Ext(name), ".")))
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", `W/"`+contentHash(data)+`"`)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return nil
	})
}
