package kernel

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// avo allocates registers 16 to 31 when it runs out of the others, which would make AVX2 code need AVX-512.
func TestAVX2UsesNoAVX512Registers(t *testing.T) {
	source, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	avx512Register := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[KZ]\d+)\b`)
	checked := 0
	for function := range strings.SplitSeq(string(source), "\nTEXT ·") {
		if name, body, _ := strings.Cut(function, "(SB)"); strings.HasSuffix(name, "AVX2") {
			checked++
			if found := avx512Register.FindString(body); found != "" {
				t.Errorf("%s uses %s", name, found)
			}
		}
	}
	if checked != 2 {
		t.Errorf("found %d AVX2 functions, want 2", checked)
	}
}
