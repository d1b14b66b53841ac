package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func measureKills(workshop measure.Workshop, kills int) *render.Table {
	table := render.NewTable("<Database", "Kills", "Ticks", "Actions", "<Hash, with kills and without")
	try := func(name, address string) {
		folder := workshop.Path(name)
		measure.Must(os.Mkdir(folder, 0o777))
		end, err := ordeal(workshop.Path("ludoprobe.exe"), folder, address, kills)
		measure.Must(err)
		table.Add(name, kills, end.Tick, end.Actions, end.Hash)
	}
	try("SQLite", "killed.db")
	if address, drop, err := storetest.NewMySQL(); errors.Is(err, storetest.ErrNoServer) {
		log.Print(err)
	} else {
		measure.Must(err)
		defer drop()
		try("MySQL", address)
	}
	return table
}

// ordeal gives two worlds the same runs and actions, and kills the processes of one at random moments.
// It fails if an acknowledged action goes missing, or if the worlds ever differ.
func ordeal(program, folder, address string, kills int) (end report, err error) {
	for name, text := range map[string]string{"glider.rle": "x = 3, y = 3\nbo$2bo$3o!\n", "genome.txt": strings.Repeat("650", 81)} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return end, err
		}
	}
	spared, victim := player{program, folder, "spared.db", 0}, player{program, folder, address, kills}
	for round := 0; victim.killsLeft > 0 || round < 2; round++ {
		run := fmt.Sprint("run --size 100 --set sprouts=0.001 --until ", (round+1)*50)
		for _, command := range []string{run, actionOf(round)} {
			start := time.Now()
			want, err := spared.insist(command, run, end, 0)
			if err != nil {
				return end, err
			}
			if end, err = victim.insist(command, run, end, time.Since(start)); err != nil {
				return end, err
			}
			if end.Hash != want.Hash {
				return end, fmt.Errorf("after %q the hash is %s with %d actions; want %s with %d", command, end.Hash, end.Actions, want.Hash, want.Actions)
			}
		}
	}
	return end, nil
}

func actionOf(round int) string {
	if growth, due := map[int]string{1: "cell", 6: "state"}[round]; due {
		return "grow --add-" + growth
	}
	actions := []string{"release genome.txt", "plant", "stamp glider.rle", "clear --size 40"}
	return fmt.Sprintf("act %s --at %d,%d", actions[round%len(actions)], round*37%100, round*91%100)
}

// A player runs commands on one world.
type player struct {
	program, folder, address string
	killsLeft                int
}

var errKilled = errors.New("killed")

// insist repeats a command until it has been carried out once. Look is a command that changes nothing by then.
func (p *player) insist(command, look string, before report, usualTime time.Duration) (report, error) {
	for {
		// About half are killed, in whatever they are doing: migrating, loading, stepping or writing.
		r, err := p.try(command, rand.N(2*usualTime+1))
		if errors.Is(err, errKilled) && command != look {
			// An action that was not acknowledged may have been stored all the same.
			if r, err = p.try(look, 0); err == nil && r.Actions == before.Actions {
				continue
			}
		}
		if !errors.Is(err, errKilled) {
			return r, err
		}
	}
}

// try runs a command and, while there are kills left, kills it after a time that is not 0.
func (p *player) try(command string, life time.Duration) (r report, err error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(p.program, strings.Fields("nature "+command+" --json")...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.folder, append(os.Environ(), "LUDOPROBE_DB="+p.address), &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return r, err
	}
	killed := func() bool { return false }
	if life > 0 && p.killsLeft > 0 {
		timer := time.AfterFunc(life, func() { _ = cmd.Process.Kill() })
		killed = func() bool { return !timer.Stop() }
	}
	err = cmd.Wait()
	switch {
	case killed() && err != nil && stderr.Len() == 0:
		p.killsLeft--
		if json.Unmarshal(stdout.Bytes(), &r) != nil {
			return r, errKilled
		}
		return r, nil // it died after its acknowledgement, and is held to it
	case err != nil:
		return r, fmt.Errorf("%s: %w: %s", command, err, &stderr)
	}
	return r, json.Unmarshal(stdout.Bytes(), &r)
}
