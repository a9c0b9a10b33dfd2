package survey

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/takeaway/internal/engine/checkpoint"
	"example.com/takeaway/internal/sys/wholefile"
)

// The leftover holds a value that .6 does not have, so the report shows whether it was used.
func TestARunGoesOnFromWhatAKilledOneLeft(t *testing.T) {
	const lastHeap, planted, bytesPerValue = 5000, 1000, 2
	list := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(list, []byte(".6\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := created(t, list)

	leftover, err := checkpoint.Open(wholefile.PrivateName(s.checkpointPath(0)), ".6", nil)
	if err != nil {
		t.Fatal(err)
	}
	value := func(heap int) uint32 {
		if heap == lastHeap {
			return planted
		}
		return 0
	}
	if err := leftover.Append(lastHeap+1, bytesPerValue, value); err != nil {
		t.Fatal(err)
	}
	if err := leftover.Close(); err != nil {
		t.Fatal(err)
	}
	// A larger one that is damaged must be passed over.
	if err := os.WriteFile(wholefile.PrivateName(s.checkpointPath(0)), make([]byte, 100*lastHeap), 0o600); err != nil {
		t.Fatal(err)
	}

	row := rowsAfterRun(t, s, lastHeap)[".6"]
	if row.Largest != planted {
		t.Errorf("the leftover was not used: %+v", row)
	}
}
