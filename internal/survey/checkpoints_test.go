package survey

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/takeaway/internal/engine/checkpoint"
	"example.com/takeaway/internal/testkit"
)

// The leftover holds a value that .6 does not have, so the report shows whether it was used.
func TestARunGoesOnFromWhatAKilledOneLeft(t *testing.T) {
	const last, planted = 5000, 1000
	list := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(list, []byte(".6\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Create(t.TempDir(), list, nil)
	if err != nil {
		t.Fatal(err)
	}
	leftover, err := checkpoint.Open(privateName(filepath.Join(s.Dir, "checkpoints", "0.checkpoint")), ".6", nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := leftover.Append(last+1, 2, func(heap int) uint32 { return uint32(heap / last * planted) }); err != nil || leftover.Close() != nil {
		t.Fatal("cannot write the leftover: ", err)
	}
	// A larger one that is damaged must be passed over.
	if err := os.WriteFile(privateName(filepath.Join(s.Dir, "checkpoints", "0.checkpoint")), make([]byte, 100*last), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := (Run{Survey: s, Last: last, Shard: Shard{1, 1}}).Do(testkit.Work(t)); err != nil {
		t.Fatal(err)
	}
	if row := rowsOf(t, s)[".6"]; row.Largest != planted {
		t.Errorf("the leftover was not used: %+v", row)
	}
}
