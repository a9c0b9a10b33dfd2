// Command scan generates the vector kernels of internal/base/text.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("amd64")
	findEnds()
	convert()
	Generate()
}

// repeated returns a vector filled with a pattern of eight bytes.
func repeated(pattern uint64) reg.VecVirtual {
	word, vector := GP64(), YMM()
	MOVQ(U64(pattern), word)
	VMOVQ(word, vector.AsX())
	VPBROADCASTQ(vector.AsX(), vector)
	return vector
}

func everyByte(b byte) reg.VecVirtual { return repeated(uint64(b) * 0x0101010101010101) }

// findEnds emits the first pass, which takes 64 bytes a turn.
//
// It makes a word with a bit for each digit. A number ends at a byte that is not a
// digit and follows one, so the ends are that word moved up a place, less itself.
// The top bit is carried into the next turn.
func findEnds() {
	TEXT("findEndsAVX2", NOSPLIT, "func(text *byte, length int, ends *uint32) (count int, plain bool)")
	Doc("findEndsAVX2 writes the offset just past each run of digits, and reports whether all else is white space.")
	Pragma("noescape")
	text := Load(Param("text"), GP64())
	length := Load(Param("length"), GP64())
	ends := Load(Param("ends"), GP64())
	belowZero := everyByte('0' - 1)
	aboveNine := everyByte('9' + 1)
	valid := everyByte(0xff)

	// Entry i is the white-space character whose low four bits are i, or else 0xff. So a
	// byte is white space just when a shuffle of the table by it gives it back.
	table := GLOBL("spaceTable", RODATA|NOPTR)
	DATA(0, U64(0xffffffffffffff00|' '))
	DATA(8, U64(0xffff00ffff0000ff|'\t'<<8|'\n'<<16|'\r'<<40))
	spaces := YMM()
	VBROADCASTI128(table, spaces)

	offset, count, carry := GP64(), GP64(), GP64()
	XORL(offset.As32(), offset.As32())
	XORL(count.As32(), count.As32())
	XORL(carry.As32(), carry.As32())

	Label("block")
	digits, upper := GP64(), GP64()
	for half, mask := range []reg.GPVirtual{digits, upper} {
		chars, isDigit, other := YMM(), YMM(), YMM()
		VMOVDQU(Mem{Base: text, Index: offset, Scale: 1, Disp: 32 * half}, chars)
		VPCMPGTB(belowZero, chars, isDigit)
		VPCMPGTB(chars, aboveNine, other)
		VPAND(other, isDigit, isDigit)
		VPMOVMSKB(isDigit, mask.As32())
		VPSHUFB(chars, spaces, other)
		VPCMPEQB(chars, other, other)
		VPOR(isDigit, other, other)
		VPAND(other, valid, valid)
	}
	SHLQ(U8(32), upper)
	ORQ(upper, digits)
	found, out := GP64(), GP64()
	LEAQ(Mem{Base: carry, Index: digits, Scale: 2}, found)
	ANDNQ(found, digits, found)
	SHRQ(U8(63), digits)
	MOVQ(digits, carry)
	LEAQ(Mem{Base: ends, Index: count, Scale: 4}, out)
	POPCNTQ(found, upper)
	ADDQ(upper, count)

	Comment("Write twelve offsets whether or not there are so many: a branch on each would be mispredicted.")
	Label("offsets")
	const unrolled = 12
	for i := range unrolled {
		at := GP64()
		TZCNTQ(found, at)
		ADDL(offset.As32(), at.As32())
		MOVL(at.As32(), Mem{Base: out, Disp: 4 * i})
		BLSRQ(found, found)
	}
	LEAQ(Mem{Base: out, Disp: 4 * unrolled}, out)
	JNZ(LabelRef("offsets"))
	ADDQ(U8(64), offset)
	CMPQ(offset, length)
	JL(LabelRef("block"))

	Store(count, ReturnIndex(0))
	all, plain := GP32(), GP8()
	VPMOVMSKB(valid, all)
	INCL(all) // gives 0 just when every byte was valid
	SETEQ(plain)
	Store(plain, ReturnIndex(1))
	VZEROUPPER()
	RET()
}

// convert emits the second pass, with each number in a lane of 16 bytes.
//
// What precedes the number in its lane is made 0. Multiply-adds then join neighbours:
// digits into pairs, pairs into fours, fours into eights, and those into the number.
// A four is below 10^4 < 2^15 and an eight below 10^8 < 2^31, so each fits its signed field.
func convert() {
	TEXT("convertAVX2", NOSPLIT, "func(text *byte, ends *uint32, count int, numbers *uint64) (short bool)")
	Doc("convertAVX2 converts four numbers at a time from the 16 bytes before each end, " +
		"and reports whether all were shorter than that.")
	Pragma("noescape")
	text := Load(Param("text"), GP64())
	ends := Load(Param("ends"), GP64())
	count := Load(Param("count"), GP64())
	numbers := Load(Param("numbers"), GP64())
	zero := everyByte('0')
	short := everyByte(0xff)
	// The weights of two neighbours, as bytes, then twice as 16 bits, and last of one alone.
	tens := repeated(0x010a010a010a010a)
	hundreds := repeated(0x0001006400010064)
	myriads := repeated(0x0001271000012710)
	hundredMillion := repeated(100_000_000)
	i := GP64()
	XORL(i.As32(), i.As32())

	Label("four")
	var quads [2]reg.VecVirtual
	for k := range quads {
		first, second := GP64(), GP64()
		MOVL(Mem{Base: ends, Index: i, Scale: 4, Disp: 4 * k}, first.As32())
		MOVL(Mem{Base: ends, Index: i, Scale: 4, Disp: 4 * (k + 2)}, second.As32())
		chars, before, shifted := YMM(), YMM(), YMM()
		VMOVDQU(Mem{Base: text, Index: first, Scale: 1, Disp: -16}, chars.AsX())
		VINSERTI128(U8(1), Mem{Base: text, Index: second, Scale: 1, Disp: -16}, chars, chars)
		Comment("Spread the last space down over all that precedes the number.")
		VPCMPGTB(chars, zero, before)
		for distance := 1; distance < 16; distance *= 2 {
			VPSRLDQ(U8(distance), before, shifted)
			VPOR(shifted, before, before)
		}
		VPAND(before, short, short)
		VPSUBB(zero, chars, chars)
		VPANDN(chars, before, chars)
		VPMADDUBSW(tens, chars, chars)
		VPMADDWD(hundreds, chars, chars)
		quads[k] = chars
	}
	eights, high := YMM(), YMM()
	VPACKUSDW(quads[1], quads[0], eights)
	VPMADDWD(myriads, eights, eights)
	VPMULUDQ(hundredMillion, eights, high)
	VPSRLQ(U8(32), eights, eights)
	VPADDQ(high, eights, eights)
	VMOVDQU(eights, Mem{Base: numbers, Index: i, Scale: 8})
	ADDQ(U8(4), i)
	CMPQ(i, count)
	JL(LabelRef("four"))

	// A number is short if the first byte of its lane lies before it.
	const firstOfEachLane = 1<<16 | 1
	firsts, ok := GP32(), GP8()
	VPMOVMSKB(short, firsts)
	NOTL(firsts)
	TESTL(U32(firstOfEachLane), firsts)
	SETEQ(ok)
	Store(ok, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
