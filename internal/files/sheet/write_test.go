package sheet

import "testing"

func TestCSVKeepsTextTextAndNumbersNumbers(t *testing.T) {
	got := string(CSV([][]any{
		{"=1+1", "+48", "-x", "@home", " =1", "'=1", "'tis", "<b>", `a, "b"`},
		{-3, 0.1, -2.5, 1e6, 1.0 / 3},
	}))
	want := `'=1+1,'+48,'-x,'@home,' =1,''=1,'tis,<b>,"a, ""b"""` + "\n-3,0.1,-2.5,1000000,0.3333333333333333\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
