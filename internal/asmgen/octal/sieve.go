package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sieve keeps the values that it wants in a hash table of 16 buckets, with so many
// ways. A way is one register, with a tag for each bucket. A byte shuffle by the buckets
// of 32 splits fetches a tag for each, and a comparison with their own tags finds the hits.

// hold emits Hold. It shifts each missing value of a row into its bucket, until a
// bucket would overflow.
//
// The 16 values of a row share a tag, and fall one in each bucket. So one shuffle puts
// the row's marks in the order of the buckets, and all 16 are entered at once.
func hold(ways int) {
	const ones = 0x0101010101010101
	lanes := constant(fmt.Sprint("lanes", ways), 0x0706050403020100, 0x0f0e0d0c0b0a0908)
	nibble := constant(fmt.Sprint("nibble", ways), 15*ones, 15*ones)
	one := constant(fmt.Sprint("one", ways), ones, ones)
	TEXT(fmt.Sprintf("hold%dAVX2", ways), NOSPLIT, "func(marks []byte, from int, tags *[12][16]byte) int")
	Pragma("noescape")
	marks := Load(Param("marks").Base(), GP64())
	end := Load(Param("marks").Len(), GP64())
	at := Load(Param("from"), GP64())
	word := GP64()
	tag := XMM()
	room := XMM() // the ways that each bucket has left
	tables := make([]reg.VecVirtual, ways)
	MOVQ(at, word)
	SHRQ(U8(4), word)
	VMOVQ(word, tag)
	VPBROADCASTB(tag, tag)
	MOVL(U32(ways), word.As32())
	VMOVQ(word, room)
	VPBROADCASTB(room, room)
	for way := range tables {
		tables[way] = XMM()
		VPCMPEQB(tag, tag, tables[way]) // all ones; a false hit on that tag does no harm
	}

	Label("row")
	order, missing := XMM(), XMM()
	VPSRLW(U8(4), tag, order)
	VPXOR(tag, order, order)
	VPXOR(lanes, order, order)
	VPAND(nibble, order, order)
	VMOVDQU(Mem{Base: marks, Index: at, Scale: 1}, missing)
	VPSUBB(one, missing, missing) // −1 for a value that is not marked, and otherwise 0
	VPSHUFB(order, missing, missing)
	VPADDB(missing, room, room)
	VPMOVMSKB(room, word.As32())
	TESTL(word.As32(), word.As32())
	JNZ(LabelRef("done"))
	for way := ways - 1; way > 0; way-- {
		VPBLENDVB(missing, tables[way-1], tables[way], tables[way])
	}
	VPBLENDVB(missing, tag, tables[0], tables[0])
	VPADDB(one, tag, tag)
	ADDQ(U8(16), at)
	CMPQ(at, end)
	JB(LabelRef("row"))

	Label("done")
	tags := Load(Param("tags"), GP64())
	for way, table := range tables {
		VMOVDQU(table, Mem{Base: tags, Disp: 16 * way})
	}
	Store(at, ReturnIndex(0))
	RET()
}

// sift emits a hitFinder. Buckets and tags commute with XOR, so those of a split's
// value come from those of its two heaps, at a byte each whatever the value's width.
func sift(ways int) {
	const signature = "func(rising, falling *byte, mirror, stride int, tiles []int32, " +
		"tags *[12][16]byte, hits *[64]uint64) uint64"
	TEXT(fmt.Sprintf("sift%dAVX2", ways), NOSPLIT, signature)
	Pragma("noescape")
	rising := Load(Param("rising"), GP64())
	falling := Load(Param("falling"), GP64())
	stride := Load(Param("stride"), GP64())
	ADDQ(Load(Param("mirror"), GP64()), falling)
	tiles := Load(Param("tiles").Base(), GP64())
	count := Load(Param("tiles").Len(), GP64())
	tags := Load(Param("tags"), GP64())
	tables := make([]reg.VecVirtual, ways)
	for way := range tables {
		tables[way] = YMM()
		VBROADCASTI128(Mem{Base: tags, Disp: 16 * way}, tables[way])
	}
	hits := Load(Param("hits"), GP64())
	summary := GP64()
	XORL(summary.As32(), summary.As32())
	IMUL3Q(U8(wordsPerTile), count, count)

	Comment("Backwards, so that the first word's bit is the last to be shifted into the summary.")
	Label("tile")
	left, right := GP64(), GP64()
	MOVLQSX(Mem{Base: tiles, Index: count, Scale: 4 / wordsPerTile, Disp: -4}, left)
	LEAQ(Mem{Base: falling, Index: left, Scale: 1}, right)
	ADDQ(rising, left)
	for word := wordsPerTile - 1; word >= 0; word-- {
		masks := [2]reg.GPVirtual{GP64(), GP64()}
		for half, mask := range masks {
			at := 64*word + 32*half
			bucket, tag, found, match := YMM(), YMM(), YMM(), YMM()
			VMOVDQU(Mem{Base: left, Disp: at}, bucket)
			VPXOR(Mem{Base: right, Disp: at}, bucket, bucket)
			VMOVDQU(Mem{Base: left, Index: stride, Scale: 1, Disp: at}, tag)
			VPXOR(Mem{Base: right, Index: stride, Scale: 1, Disp: at}, tag, tag)
			VPSHUFB(bucket, tables[0], found)
			VPCMPEQB(tag, found, found)
			for _, table := range tables[1:] {
				VPSHUFB(bucket, table, match)
				VPCMPEQB(tag, match, match)
				VPOR(match, found, found)
			}
			VPMOVMSKB(found, mask.As32())
		}
		SHLQ(U8(32), masks[1])
		ORQ(masks[1], masks[0])
		MOVQ(masks[0], Mem{Base: hits, Index: count, Scale: 8, Disp: 8 * (word - wordsPerTile)})
		NEGQ(masks[0]) // sets the carry unless the word is 0
		ADCQ(summary, summary)
	}
	SUBQ(U8(wordsPerTile), count)
	JG(LabelRef("tile"))
	Store(summary, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
