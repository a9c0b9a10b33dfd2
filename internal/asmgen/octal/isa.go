package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa hides the few differences between the two instruction sets.
type isa struct {
	name      string
	width     int // of a vector, in bytes
	vector    func() reg.VecVirtual
	move      func(from, to Op)
	or, and   func(a, b, to Op)
	broadcast func(from Mem, to reg.VecVirtual) // 16 bytes, to every lane
}

var avx2 = isa{
	name:      "AVX2",
	width:     32,
	vector:    YMM,
	move:      VMOVDQU,
	or:        VPOR,
	and:       VPAND,
	broadcast: func(from Mem, to reg.VecVirtual) { VBROADCASTI128(from, to) },
}

var avx512 = isa{
	name:      "AVX512",
	width:     64,
	vector:    ZMM,
	move:      func(from, to Op) { VMOVDQU64(from, to) },
	or:        func(a, b, to Op) { VPORQ(a, b, to) },
	and:       func(a, b, to Op) { VPANDQ(a, b, to) },
	broadcast: func(from Mem, to reg.VecVirtual) { VBROADCASTI32X4(from, to) },
}

// everyByte returns a vector filled with a byte.
func everyByte(set isa, b uint32) reg.VecVirtual {
	word, vector := GP32(), set.vector()
	MOVL(U32(b), word)
	VMOVD(word, vector.AsX())
	VPBROADCASTB(vector.AsX(), vector)
	return vector
}

// constant places 16 bytes in read-only memory.
func constant(name string, low, high uint64) Mem {
	place := GLOBL(name, RODATA|NOPTR)
	DATA(0, U64(low))
	DATA(8, U64(high))
	return place
}
