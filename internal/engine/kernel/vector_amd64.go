package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return nil
	}
	avx2 := Kernel{
		Name:    "avx2",
		Narrow:  gatherWith(gatherNarrowAVX2),
		Wide:    gatherWith(gatherWideAVX2),
		Shifted: gatherWith(gatherShiftedAVX2),
		Settle:  vectorSettle(),
		Match:   vectorMatch,
		Dense:   denseAVX2(),
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW {
		return []*Kernel{&avx2}
	}
	avx512 := avx2
	avx512.Name = "avx512"
	avx512.Wide = gatherWith(gatherWideAVX512)
	avx512.Shifted = gatherWith(gatherShiftedAVX512)
	return []*Kernel{&avx2, &avx512}
}

// gatherWith makes a Gather of assembly, which needs a program of at least one group.
func gatherWith(gather func(dst, src *byte, program []int32, maps *[allMaps][32]byte)) Gather {
	return func(dst, src []byte, at int, program Program) {
		if len(program) > 0 {
			gather(&dst[0], &src[at], program, &byteMaps)
		}
	}
}

func vectorSettle() func(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int {
	const (
		mostIndexes   = 256
		planesPerWord = 8
	)
	// Row i has bit i alone. The upper rows, which unsettled heaps reach, are empty.
	oneHot := new([2 * mostIndexes][IndexScale]byte)
	for index := range mostIndexes {
		oneHot[index][index/8] = 1 << (index % 8)
	}
	return func(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int {
		if planes <= planesPerWord {
			return settleWordAVX2(&marks[0], planes, from, &indexes[at], near, oneHot)
		}
		return settleAVX2(&marks[0], planes, from, &indexes[at], near, oneHot)
	}
}

func vectorMatch(a, b []byte, xor byte) (start int, places uint64) {
	b = b[:len(a)] // the check that the assembly lacks
	return matchAVX2(&a[0], &b[0], len(a), xor)
}
