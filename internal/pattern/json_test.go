package pattern

import (
	"encoding/json"
	"errors"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
)

var encodings = []struct {
	rule Rule
	want string
}{
	{Periodic{[]uint32{0}, []uint32{1, 2}, 3}, `{"cycle":[1,2],"kind":"period","saltus":3,"start":[0]}`},
	{
		endsInOne,
		`{"base":2,"kind":"automaton","next":[[0,1],[0,1]],` +
			`"numeration":{"name":"zeckendorf","weights":[1,2],"recurrence":[1,1]},` +
			`"output":[0,1],"tracks":1,"words":"a heap wins when its last term is 1"}`,
	},
	{Table{[]uint32{0, 1}}, `{"entries":[0,1],"kind":"table"}`},
	{LosingList{tuple(0, 2), nat.New(6)}, `{"heaps":["0","2"],"kind":"losing-list","last":"6"}`},
	{LosesAt{1, Row{}}, `{"entry":1,"kind":"loses-at","rule":{"kind":"row","misere":false}}`},
	{Openings{Size()}, `{"kind":"openings","rule":{"cycle":[0],"kind":"period","saltus":1}}`},
	{Blocks{fixed(1), Fixed(nat.One.Lsh(64))}, `{"hi":"18446744073709551616","kind":"blocks","lo":"1"}`},
	{TwoTakes{nat.New(3), nat.New(8)}, `{"a":"3","b":"8","kind":"two-takes"}`},
	{OneTwoK{input("k", 9)}, `{"k":"{k}","kind":"one-two-k"}`},
	{Subtraction{Takes: []Number{fixed(1), input("s", 9)}}, `{"kind":"subtraction","takes":["1","{s}"]}`},
	{SmallestTerm{fixed(5), fixed(2), true},
		`{"denominator":"2","kind":"smallest-term","misere":true,"numerator":"5"}`},
	{Columns{fixed(2), false}, `{"k":"2","kind":"columns","misere":false}`},
	{Row{Misere: true}, `{"kind":"row","misere":true}`},
	{EachStart{}, `{"kind":"each-start","misere":false}`},
	{Quotients{Row{Misere: true}}, `{"kind":"quotients","rule":{"kind":"row","misere":true}}`},
	{Beatty{Gap: 2}, `{"gap":2,"kind":"beatty","misere":false}`},
	{Fold{}, `{"heaps":{},"kind":"xor"}`},
	{Fold{Heaps: Selection{Places: []int{0, 2}}, Modulus: 4}, `{"heaps":{"places":[0,2]},"kind":"xor","modulus":4}`},
	{Fold{Selection{Alternate: true, Skip: 1, FromLast: true}, true, 2},
		`{"heaps":{"alternate":true,"skip":1,"from_last":true},"kind":"parity","modulus":2}`},
	{Polynomial{[]int64{1, 1, 2}, []int64{0}}, `{"also":[0],"differences":[1,1,2],"kind":"polynomial"}`},
	{Recurrence{[]int64{3, -2}, []int64{0, 1}}, `{"factors":[3,-2],"given":[0,1],"kind":"recurrence"}`},
	{Digits{BinaryOnes, Test{Lo: 2, Hi: NoEnd}, []uint32{0}},
		`{"count":"ones in binary","kind":"digits","start":[0],"test":{"lo":2,"hi":-1}}`},
	{Halving{[]Branch{{1, 2, 3, -4}}, []uint32{0}},
		`{"branches":[{"scale":1,"back":2,"slope":3,"offset":-4}],"kind":"halving","start":[0]}`},
}

func checkJSON(t *testing.T, p Pattern, want string) {
	t.Helper()
	got, err := json.Marshal(p)
	if err != nil || string(got) != want {
		t.Errorf("%v\n got %s\nwant %s", err, got, want)
	}
}

func TestTheJSONOfEachRule(t *testing.T) {
	for _, c := range encodings {
		p := Pattern{Of: claim.Values, Basis: claim.Proven, Rule: c.rule}
		checkJSON(t, p, `{"of":"values","misere":false,"basis":"proven","rule":`+c.want+`}`)
	}
}

func TestTheJSONOfWhatSurroundsARule(t *testing.T) {
	const rule = `"rule":{"heaps":{},"kind":"xor"}`
	three := fixed(3)
	checkJSON(t, Pattern{Of: claim.MisereOutcomes, Basis: claim.Conjectured, Rule: Fold{}, Gathers: true},
		`{"of":"outcomes","misere":true,"basis":"conjectured",`+rule+`,"gathers":true}`)
	checkJSON(t, Pattern{Basis: claim.Computed, Rule: Fold{}, Takes: &Takes{UpTo: &three}},
		`{"of":"values","misere":false,"basis":"computed",`+rule+`,"takes":{"up_to":"3"}}`)
}

func TestAPatternWithNoBasisIsNotWritten(t *testing.T) {
	_, err := json.Marshal(Pattern{Rule: Size()})
	if !errors.Is(err, claim.ErrNoBasis) {
		t.Errorf("got %v", err)
	}
}
