package kernel

import "testing"

func TestAKernelThatGivesOtherResultsIsNotPicked(t *testing.T) {
	portable := Available()[0]
	idle := func([]byte, []byte, int, Program) {}
	if got := pick([]*Kernel{portable, portable, {Name: "fast and wrong", Wide: idle, Shifted: idle}}); got != portable {
		t.Errorf("picked %s", got.Name)
	}
}
