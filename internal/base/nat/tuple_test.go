package nat

import "testing"

func TestAdvanceCountsThroughEveryTupleInOrder(t *testing.T) {
	const lo, hi = 2, 4
	tuple := Tuple{New(lo), New(lo), New(lo)}
	for i := range 27 {
		want := Tuple{FromInt(lo + i/9), FromInt(lo + i/3%3), FromInt(lo + i%3)}
		if !tuple.Equal(want) {
			t.Fatalf("tuple %d is %v, want %v", i, tuple, want)
		}
		more := tuple.Advance(New(lo), New(hi))
		if more != (i < 26) || more != (want.Compare(tuple) < 0) {
			t.Fatalf("%v went to %v, and reported %t", want, tuple, more)
		}
	}
	if !tuple.Equal(Tuple{New(lo), New(lo), New(lo)}) || (Tuple{}).Advance(Zero, One) {
		t.Errorf("it ended at %v", tuple)
	}
}

func TestTuplesOfLongNumbers(t *testing.T) {
	long := func() Nat { return One.Lsh(70) } // equal, but never the same in memory
	tuple := Tuple{New(5), long(), New(3)}
	changed := tuple.With(1, One)
	if !tuple.Equal(Tuple{New(5), long(), New(3)}) || !changed.Equal(Tuple{New(5), One, New(3)}) {
		t.Errorf("With made %v and left %v", changed, tuple)
	}
	if tuple.Equal(tuple[:2]) || tuple.Compare(tuple[:2]) <= 0 || tuple.Compare(changed) <= 0 {
		t.Error("the order is wrong")
	}
	if !tuple.Largest().Equal(long()) || !tuple.Xor().Equal(long().Add(New(6))) || !(Tuple{}).Largest().IsZero() {
		t.Errorf("the largest is %v and the nim sum %v", tuple.Largest(), tuple.Xor())
	}
}
