package numeral

import (
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

var systems = []*System{
	Binary, InBase(7), InBase(40), Zeckendorf, Pell, Ostrowski(3, 3), Ostrowski(1, 2), Ostrowski(2, 3), Fraenkel(2, 2),
}

func TestTheWeightsAreTheKnownOnes(t *testing.T) {
	for system, want := range map[*System][]int64{
		Zeckendorf: {1, 2, 3, 5, 8}, Pell: {1, 2, 5, 12, 29}, InBase(3): {1, 3, 9, 27, 81},
		Ostrowski(1, 2): {1, 3, 4, 11, 15}, Ostrowski(2, 3): {1, 2, 7, 16, 55}, Fraenkel(2, 2): {1, 3, 8, 22, 60},
	} {
		if got := system.Weights()[:5]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", system.Name, got, want)
		}
	}
}

func TestDigitsAreGreedyAndReadBack(t *testing.T) {
	work, random := testkit.Work(t), rand.New(rand.NewPCG(1, 1))
	for _, system := range systems {
		for _, bits := range []int{0, 1, 9, 58, 61, 62, 63, 64, 65, 300, 2500} {
			n := new(big.Int)
			for i := range bits {
				n.SetBit(n, i, random.UintN(2))
			}
			pair := nat.Tuple{nat.FromBig(n), nat.FromBig(n).Rsh(bits / 3)}
			word, err := system.Word(work, pair)
			testkit.Check(t, err)
			for track, want := range pair {
				rest, weights := want, system.WeightsUpTo(pair[0])
				for i, weight := range slices.Backward(weights) {
					var digit nat.Nat
					digit, rest = rest.DivMod(weight)
					if got := int(word[len(word)-1-i]) / system.Letters(track) % system.Base; got != digit.Clamp() {
						t.Fatalf("%s: digit %d of %s is %d, not %s", system.Name, i, want, got, digit)
					}
				}
				if got, err := system.Number(work, word, track); err != nil || !got.Equal(want) {
					t.Fatalf("%s: %s is read back as %s, %v", system.Name, want, got, err)
				}
			}
		}
	}
}

func TestANumerationIsReadFromItsRecurrence(t *testing.T) {
	for _, system := range systems {
		data, err := json.Marshal(system)
		testkit.Check(t, err)
		var read System
		testkit.Check(t, json.Unmarshal(data, &read))
		if read.Name != system.Name || read.Base != system.Base || !slices.Equal(read.weights, system.weights) {
			t.Errorf("%s is read back as %+v", data, read)
		}
	}
}

func TestWhatIsNoNumerationIsRefused(t *testing.T) {
	for _, c := range [][2][]int64{
		{{}, {}}, {{1}, {1}}, {{1}, {0}}, {{2}, {2}}, {{1, 1}, {1, 1}}, {{1, 2}, {1}}, {{1, 2}, {3, -1}}, {{1}, {65}},
		{{1, 2}, {1, 0}}, {{1, 3, 4, 12}, {0, 4, 0, -1}}, {{1, 0, 0, 0}, {0, 4, 0, -1}}, {{1, 2}, {1 << 62, 1}},
	} {
		if system, err := FromRecurrence(c[0], c[1]); err == nil {
			t.Errorf("%v gives %+v", c, system)
		}
	}
}
