package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// match emits Match. It goes backwards 64 bytes at a time, and works out the places
// only for the run at which it stops.
func match() {
	TEXT("matchAVX2", NOSPLIT, "func(a, b *byte, end int, xor byte) (int, uint64)")
	Pragma("noescape")
	a := Load(Param("a"), GP64())
	b := Load(Param("b"), GP64())
	at := Load(Param("end"), GP64())
	xor, wanted := GP32(), YMM()
	MOVBLZX(Load(Param("xor"), GP8()), xor)
	VMOVD(xor, wanted.AsX())
	VPBROADCASTB(wanted.AsX(), wanted)
	Label("word")
	SUBQ(U8(64), at)
	halves := [2]reg.VecVirtual{YMM(), YMM()}
	either := YMM()
	low, high := GP64(), GP64()
	for i, half := range halves {
		VPXOR(Mem{Base: a, Index: at, Scale: 1, Disp: 32 * i}, wanted, half)
		VPCMPEQB(Mem{Base: b, Index: at, Scale: 1, Disp: 32 * i}, half, half)
	}
	JE(LabelRef("done")) // on the flags of SUBQ, which vector instructions leave alone
	VPOR(halves[0], halves[1], either)
	VPMOVMSKB(either, low.As32())
	TESTL(low.As32(), low.As32())
	JE(LabelRef("word"))
	Label("done")
	VPMOVMSKB(halves[0], low.As32())
	VPMOVMSKB(halves[1], high.As32())
	SHLQ(U8(32), high)
	ORQ(high, low)
	Store(at, ReturnIndex(0))
	Store(low, ReturnIndex(1))
	VZEROUPPER()
	RET()
}
