package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const settleSignature = "func(marks *byte, planes, from int, indexes *uint16, " +
	"near [][2]int32, oneHot *[512][32]byte) int"

const (
	// transposed is the bytes of eight planes of a step, as a word for each heap.
	transposed = 8 * step
	// A near tap is two numbers of 32 bits, and they come in fours.
	tapBytes, tapsAtOnce = 8, 4
)

// transpose turns eight planes of 32 heaps into a word for each heap.
func transpose(planes reg.Register, words reg.Register) {
	rows := make([]reg.VecVirtual, 8)
	for i := range rows {
		rows[i] = YMM()
		VMOVDQU(Mem{Base: planes, Disp: block * i}, rows[i])
	}
	// Three rounds of a perfect shuffle rotate the bits of an element's address.
	for range 3 {
		next := make([]reg.VecVirtual, 8)
		for i := range 4 {
			next[2*i], next[2*i+1] = YMM(), YMM()
			VPUNPCKLBW(rows[i+4], rows[i], next[2*i])
			VPUNPCKHBW(rows[i+4], rows[i], next[2*i+1])
		}
		rows = next
	}
	for i, row := range rows {
		VMOVDQU(row.AsX(), Mem{Base: words, Disp: 16 * i})
		VEXTRACTI128(U8(1), row, Mem{Base: words, Disp: transposed/2 + 16*i})
	}
}

// settler is the loop over heaps that both settle kernels share. They differ in how they hold a heap's marks.
type settler struct {
	heap             reg.Register // within the step
	indexes          reg.Register // the address of that heap's index
	oneHot           reg.Register
	firstTap, endTap reg.Register
	limit            reg.Register // the first scaled index beyond the planes
}

// newSettler loads the arguments. It turns the register of planes into its limit.
func newSettler(planes reg.Register) settler {
	s := settler{
		heap:     Load(Param("from"), GP64()),
		indexes:  Load(Param("indexes"), GP64()),
		oneHot:   Load(Param("oneHot"), GP64()),
		firstTap: Load(Param("near").Base(), GP64()),
		endTap:   Load(Param("near").Len(), GP64()),
		limit:    planes,
	}
	LEAQ(Mem{Base: s.firstTap, Index: s.endTap, Scale: tapBytes}, s.endTap)
	LEAQ(Mem{Base: s.indexes, Index: s.heap, Scale: 2}, s.indexes)
	SHLQ(U8(3+indexShift), s.limit) // eight indexes to a plane
	return s
}

// markNear calls or with the one-hot row that each near tap marks, four taps to a turn.
func (s settler) markNear(or func(k int, row Mem)) {
	tap := GP64()
	MOVQ(s.firstTap, tap)
	Label("taps")
	for k := range tapsAtOnce {
		index := GP64()
		MOVLQSX(Mem{Base: tap, Disp: tapBytes * k}, index)
		MOVWLZX(Mem{Base: s.indexes, Index: index, Scale: 2}, index.As32())
		XORL(Mem{Base: tap, Disp: tapBytes*k + 4}, index.As32())
		or(k, Mem{Base: s.oneHot, Index: index, Scale: 1})
	}
	ADDQ(U8(tapsAtOnce*tapBytes), tap)
	CMPQ(tap, s.endTap)
	JB(LabelRef("taps"))
}

// finish stores a heap's index and goes on to the next, until one lies beyond the planes.
func (s settler) finish(index reg.GPVirtual) {
	SHLL(U8(indexShift), index.As32())
	CMPQ(index, s.limit)
	JAE(LabelRef("done"))
	MOVW(index.As16(), Mem{Base: s.indexes})
	ADDQ(U8(2), s.indexes)
	INCQ(s.heap)
	CMPQ(s.heap, U8(step))
	JB(LabelRef("heap"))
	Label("done")
	Store(s.heap, ReturnIndex(0))
}

// settle emits Settle for up to 32 planes, with a heap's marks in one vector.
//
// Its index is the lowest clear bit there: in the first byte that is not full, the
// lowest clear bit. Adding 1 to a mask makes that its lowest set bit, which TZCNT finds.
func settle() {
	const (
		seenAt    = 4 * transposed // the frame holds all the planes, and then one heap's marks
		seenBytes = 64             // more than a vector, for the byte that is read when all are full
	)
	TEXT("settleAVX2", 0, settleSignature)
	Pragma("noescape")
	local := AllocLocal(seenAt + seenBytes)
	marks := Load(Param("marks"), GP64())
	planes := Load(Param("planes"), GP64())
	words, left := GP64(), GP64()
	LEAQ(local, words)
	MOVQ(planes, left)
	Label("transpose")
	transpose(marks, words)
	ADDQ(U32(8*block), marks)
	ADDQ(U32(transposed), words)
	SUBQ(U8(8), left)
	JG(LabelRef("transpose"))

	Comment("Words beyond the planes hold anything: an index that reaches them is refused.")
	s := newSettler(planes)
	LEAQ(local, words)
	full := everyByte(avx2, 255)

	Label("heap")
	seen, other, upper := YMM(), YMM(), YMM()
	VMOVQ(Mem{Base: words, Index: s.heap, Scale: 8}, seen.AsX())
	VMOVHPD(Mem{Base: words, Index: s.heap, Scale: 8, Disp: transposed}, seen.AsX(), seen.AsX())
	VMOVQ(Mem{Base: words, Index: s.heap, Scale: 8, Disp: 2 * transposed}, upper.AsX())
	VMOVHPD(Mem{Base: words, Index: s.heap, Scale: 8, Disp: 3 * transposed}, upper.AsX(), upper.AsX())
	VINSERTI128(U8(1), upper.AsX(), seen, seen)
	VPXOR(other, other, other)
	s.markNear(func(k int, row Mem) {
		// Two sums take turns, which halves the chain of ORs.
		sum := other
		if k%2 == 1 {
			sum = seen
		}
		VPOR(row, sum, sum)
	})

	VPOR(other, seen, seen)
	VMOVDQU(seen, Mem{Base: words, Disp: seenAt})
	VPCMPEQB(full, seen, seen)
	plane, bit := GP64(), GP64()
	VPMOVMSKB(seen, plane.As32())
	INCL(plane.As32())
	TZCNTL(plane.As32(), plane.As32())
	MOVBLZX(Mem{Base: words, Index: plane, Scale: 1, Disp: seenAt}, bit.As32())
	INCL(bit.As32())
	TZCNTL(bit.As32(), bit.As32())
	LEAL(Mem{Base: bit, Index: plane, Scale: 8}, bit.As32())
	s.finish(bit)
	VZEROUPPER()
	RET()
}

// settleWord is settle for up to eight planes. A heap's marks then fit a word,
// which shortens the wait for the heap before.
func settleWord() {
	TEXT("settleWordAVX2", 0, settleSignature)
	Pragma("noescape")
	words := GP64()
	LEAQ(AllocLocal(transposed), words)
	transpose(Load(Param("marks"), GP64()), words)
	VZEROUPPER()
	s := newSettler(Load(Param("planes"), GP64()))

	Label("heap")
	seen := GP64()
	MOVQ(Mem{Base: words, Index: s.heap, Scale: 8}, seen)
	s.markNear(func(_ int, row Mem) { ORQ(row, seen) })
	INCQ(seen)
	TZCNTQ(seen, seen)
	s.finish(seen)
	RET()
}
