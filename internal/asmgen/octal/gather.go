package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	groupHead = 3 * 4 // the bytes of a group's count, place and map
	// A map is a table of 16 bytes for each half of a byte. Eight maps make a family.
	mapShift    = 5
	familyBytes = 8 << mapShift
)

// gather emits a Gather for windows of so many bytes, with one output or two.
//
// A group's windows are ORed in registers, so each costs only its loads. The group's
// map is applied once, by a byte shuffle for each half of a byte.
func gather(set isa, name string, bytes, outputs int) {
	TEXT(name+set.name, NOSPLIT, "func(dst, src *byte, program []int32, maps *[24][32]byte)")
	Pragma("noescape")
	dst := Load(Param("dst"), GP64())
	src := Load(Param("src"), GP64())
	maps := Load(Param("maps"), GP64())
	at := Load(Param("program").Base(), GP64())
	end := Load(Param("program").Len(), GP64())
	LEAQ(Mem{Base: at, Index: end, Scale: 4}, end)
	nibble := everyByte(set, 15)
	sums := make([]reg.VecVirtual, bytes/set.width)
	unroll := max(4/len(sums), 1) // at least four loads a turn; the program is padded to match

	Label("group")
	stop, out, table := GP64(), GP64(), GP64()
	MOVL(Mem{Base: at}, stop.As32())
	MOVL(Mem{Base: at, Disp: 4}, out.As32())
	MOVL(Mem{Base: at, Disp: 8}, table.As32())
	ADDQ(U8(groupHead), at)
	LEAQ(Mem{Base: at, Index: stop, Scale: 4}, stop)
	for i := range sums {
		sums[i] = set.vector()
		VPXOR(sums[i].AsX(), sums[i].AsX(), sums[i].AsX())
	}
	Label("window")
	for k := range unroll {
		offset := GP64()
		MOVLQSX(Mem{Base: at, Disp: 4 * k}, offset)
		ADDQ(src, offset)
		for i, sum := range sums {
			set.or(Mem{Base: offset, Disp: set.width * i}, sum, sum)
		}
	}
	ADDQ(U8(4*unroll), at)
	CMPQ(at, stop)
	JB(LabelRef("window"))

	ADDQ(dst, out)
	SHLL(U8(mapShift), table.As32())
	for output := range outputs {
		lowMap, highMap := set.vector(), set.vector()
		set.broadcast(Mem{Base: maps, Index: table, Scale: 1, Disp: output * familyBytes}, lowMap)
		set.broadcast(Mem{Base: maps, Index: table, Scale: 1, Disp: output*familyBytes + 16}, highMap)
		for i, sum := range sums {
			low := set.vector()
			high := set.vector()
			target := Mem{Base: out, Disp: output*block + set.width*i}
			VPSRLW(U8(4), sum, high)
			set.and(nibble, sum, low)
			set.and(nibble, high, high)
			VPSHUFB(low, lowMap, low)
			VPSHUFB(high, highMap, high)
			set.or(target, low, low)
			set.or(high, low, low)
			set.move(low, target)
		}
	}
	CMPQ(at, end)
	JB(LabelRef("group"))
	VZEROUPPER()
	RET()
}
