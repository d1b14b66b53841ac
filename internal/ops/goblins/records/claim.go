package records

import (
	"io/fs"
	"regexp"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// replayLike matches any name that a replay might get, on file systems that ignore letter case too.
var replayLike = regexp.MustCompile(`(?i)^(small|medium|large)-\d{3,}\.json$`)

// Claim lists the files that an earlier contest left in a folder, which new records may replace.
// It fails if any other file has a name that the records need.
func Claim(folder op.Folder) ([]string, error) {
	var present []string
	for _, name := range []string{manifestName, reportName, postName, standingsName, gamesName} {
		if _, err := fs.Lstat(folder.FS, name); err == nil {
			present = append(present, name)
		}
	}
	replays, err := fs.ReadDir(folder.FS, replaysName)
	if _, missing := fs.Lstat(folder.FS, replaysName); err != nil && missing == nil {
		present = append(present, replaysName) // it is there, but is no folder
	}
	for _, entry := range replays {
		if replayLike.MatchString(entry.Name()) {
			present = append(present, replaysName+"/"+entry.Name())
		}
	}

	var earlier map[string]bool
	if m, err := readManifest(folder); err == nil {
		earlier = m.names()
	}
	for _, name := range present {
		if info, err := fs.Lstat(folder.FS, name); err != nil || info.IsDir() || !earlier[name] {
			return nil, fault.Atf(pathIn(folder, name), 0,
				"this is not from an earlier contest, and the records would replace it; move it, or give --out another folder")
		}
	}
	return present, nil
}

// names returns the files that the manifest accounts for.
func (m manifest) names() map[string]bool {
	names := map[string]bool{manifestName: true, reportName: true, postName: true, standingsName: true, gamesName: true}
	for world, games := range m.Results {
		for game := range games {
			names[replayName(world, game)] = true
		}
	}
	return names
}
