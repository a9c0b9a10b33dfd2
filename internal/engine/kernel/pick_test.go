package kernel

import "testing"

func TestAKernelThatGivesOtherResultsIsNotPicked(t *testing.T) {
	portable := Available()[0]
	idle := func([]byte, []byte, int, Program) {}
	wrong := &Kernel{Name: "fast and wrong", Wide: idle, Shifted: idle}
	got := pick([]*Kernel{portable, portable, wrong})
	if got != portable {
		t.Errorf("picked %s", got.Name)
	}
}
