package genome

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestDecodeUndoesEncode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := randomSmallLayout(t)
		genomes := breedPopulation(layout, 40, lab.Seed(rapid.Uint64().Draw(t, "seed")))
		genomes = genomes[rapid.IntRange(0, 40).Draw(t, "dead"):]
		data := must(Encode(layout, genomes))
		gotLayout, got, err := Decode(data)
		if err != nil || !gotLayout.Equal(layout) || !slices.EqualFunc(got, genomes, (*Genome).Equal) {
			t.Fatalf("the genomes came back otherwise: %v", err)
		}
		for i, g := range got {
			got[i] = must(New(layout, g.Genes()))
		}
		if !bytes.Equal(must(Encode(layout, got)), data) {
			t.Fatal("the bytes depend on what the genomes share")
		}
	})
}

func TestVersion1StaysReadable(t *testing.T) {
	layout, genomes, err := Decode(must(os.ReadFile("testdata/population.v1.bin")))
	if err != nil || layout.Genes() != 4096 || len(genomes) != 12 {
		t.Fatalf("got %d genomes, %v", len(genomes), err)
	}
	if hash := genomes[11].Hash(); hash != 0xfecc9cb55053a3e1 {
		t.Errorf("the last genome's hash is %#x", hash)
	}
}

func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestDamageIsRefused(t *testing.T) {
	data := must(os.ReadFile("testdata/population.v1.bin"))
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, _, err := Decode(damaged); !fault.Is(err) || !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("damage at byte %d: %v", i, err)
			}
		}
	}
	newer := withChecksum([]byte{encodingVersion + 1})
	if _, _, err := Decode(newer); !fault.Is(err) || !strings.Contains(err.Error(), "get a newer one") {
		t.Errorf("a newer version: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	data := must(os.ReadFile("testdata/population.v1.bin"))
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		layout, genomes, _ := Decode(withChecksum(body))
		for _, g := range genomes[:min(len(genomes), 3)] {
			if _, err := New(layout, g.Child(genomes[0], 2, 1).Genes()); err != nil {
				t.Fatal(err)
			}
		}
	})
}
