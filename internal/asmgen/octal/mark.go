package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// splitEnds returns the addresses of the values of heap 0 and of the heap of all the chips.
func splitEnds() (small, large reg.Register) {
	small = Load(Param("values"), GP64())
	large = Load(Param("chips"), GP64())
	LEAQ(Mem{Base: small, Index: large, Scale: 2}, large)
	return small, large
}

// mark emits Mark. It loads a long way ahead of its stores: some processors and
// hypervisors hold every load until the addresses of all earlier stores are known.
func mark() {
	const swapHalves = 0x4e // as an order for VPERMQ
	// This shuffle reverses the eight values in each half of a vector.
	backwards := constant("backwards", 0x09080b0a0d0c0f0e, 0x0100030205040706)
	TEXT("markAVX2", NOSPLIT, "func(marks *byte, values *uint16, chips int, tiles []int32)")
	Pragma("noescape")
	marks := Load(Param("marks"), GP64())
	small, large := splitEnds()
	next := Load(Param("tiles").Base(), GP64())
	end := Load(Param("tiles").Len(), GP64())
	LEAQ(Mem{Base: next, Index: end, Scale: 4}, end)
	order, one := YMM(), GP32()
	VBROADCASTI128(backwards, order)
	MOVL(U32(1), one)

	Label("tile")
	offset, left, right := GP64(), GP64(), GP64()
	MOVLQSX(Mem{Base: next}, offset)
	LEAQ(Mem{Base: small, Index: offset, Scale: 2}, left)
	NEGQ(offset)
	LEAQ(Mem{Base: large, Index: offset, Scale: 2}, right)
	xors := make([]reg.VecVirtual, tile/16)
	for i := range xors {
		xors[i] = YMM()
		// The larger heaps fall as the smaller rise, so their 16 values end at right − 32i.
		VPERMQ(U8(swapHalves), Mem{Base: right, Disp: -30 - 32*i}, xors[i])
		VPSHUFB(order, xors[i], xors[i])
		VPXOR(Mem{Base: left, Disp: 32 * i}, xors[i], xors[i])
	}
	for _, sixteen := range xors {
		upper := XMM()
		VEXTRACTI128(U8(1), sixteen, upper)
		for _, eight := range []Op{sixteen.AsX(), upper} {
			fours := [2]reg.GPVirtual{GP64(), GP64()}
			VMOVQ(eight, fours[0])
			VPEXTRQ(U8(1), eight, fours[1])
			for _, four := range fours {
				for range 3 {
					value := GP64()
					MOVWLZX(four.As16(), value.As32())
					MOVB(one.As8(), Mem{Base: marks, Index: value, Scale: 1})
					SHRQ(U8(16), four)
				}
				MOVB(one.As8(), Mem{Base: marks, Index: four, Scale: 1})
			}
		}
	}
	ADDQ(U8(4), next)
	CMPQ(next, end)
	JB(LabelRef("tile"))
	VZEROUPPER()
	RET()
}

// markHits emits the marking of the splits that sift has found, of which there must be
// one at least. It lists their values first, for the reason that mark gives.
func markHits() {
	const signature = "func(marks *byte, values *uint16, chips int, tiles *int32, " +
		"hits *[64]uint64, words uint64, list *uint16)"
	TEXT("markHitsAVX2", NOSPLIT, signature)
	Pragma("noescape")
	small, large := splitEnds()
	tiles := Load(Param("tiles"), GP64())
	hits := Load(Param("hits"), GP64())
	words := Load(Param("words"), GP64())
	end := Load(Param("list"), GP64())

	Label("word")
	index, word, first, value := GP64(), GP64(), GP64(), GP64()
	TZCNTQ(words, index)
	MOVQ(Mem{Base: hits, Index: index, Scale: 8}, word)
	MOVQ(index, first)
	ANDQ(I8(-wordsPerTile), first)
	MOVLQSX(Mem{Base: tiles, Index: first, Scale: 4 / wordsPerTile}, first)
	ANDL(U8(wordsPerTile-1), index.As32())
	SHLL(U8(6), index.As32())
	ADDQ(index, first) // the smaller heap of the word's first split
	Label("bit")
	TZCNTQ(word, index)
	ADDQ(first, index)
	MOVWLZX(Mem{Base: small, Index: index, Scale: 2}, value.As32())
	NEGQ(index)
	XORW(Mem{Base: large, Index: index, Scale: 2}, value.As16())
	MOVW(value.As16(), Mem{Base: end})
	ADDQ(U8(2), end)
	BLSRQ(word, word)
	JNZ(LabelRef("bit"))
	BLSRQ(words, words)
	JNZ(LabelRef("word"))

	Comment("Pad the list with its last value.")
	VMOVQ(value, reg.X0)
	VPBROADCASTW(reg.X0, reg.X0)
	VMOVDQU(reg.X0, Mem{Base: end})
	marks := Load(Param("marks"), GP64())
	list := Load(Param("list"), GP64())
	Label("eight")
	var values [8]reg.GPVirtual
	for i := range values {
		values[i] = GP64()
		MOVWLZX(Mem{Base: list, Disp: 2 * i}, values[i].As32())
	}
	for _, value := range values {
		MOVB(U8(1), Mem{Base: marks, Index: value, Scale: 1})
	}
	ADDQ(U8(16), list)
	CMPQ(list, end)
	JB(LabelRef("eight"))
	RET()
}
