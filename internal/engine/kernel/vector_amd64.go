package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return nil
	}
	oneHot := new([512][32]byte)
	for index := range 256 {
		oneHot[index][index/8] = 1 << (index % 8)
	}
	avx2 := Kernel{
		Name: "avx2", Narrow: wrap(gatherNarrowAVX2), Wide: wrap(gatherWideAVX2), Shifted: wrap(gatherShiftedAVX2),
		Settle: func(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int {
			if planes <= 8 {
				return settleWordAVX2(&marks[0], planes, from, &indexes[at], near, oneHot)
			}
			return settleAVX2(&marks[0], planes, from, &indexes[at], near, oneHot)
		},
		Match: func(a, b []byte, xor byte) (int, uint64) { return matchAVX2(&a[0], &b[:len(a)][0], len(a), xor) },
		Dense: denseAVX2(),
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW {
		return []*Kernel{&avx2}
	}
	avx512 := avx2
	avx512.Name, avx512.Wide, avx512.Shifted = "avx512", wrap(gatherWideAVX512), wrap(gatherShiftedAVX512)
	return []*Kernel{&avx2, &avx512}
}

func wrap(gather func(dst, src *byte, program []int32, maps *[24][32]byte)) Gather {
	return func(dst, src []byte, at int, program Program) {
		if len(program) > 0 {
			gather(&dst[0], &src[at], program, &byteMaps)
		}
	}
}
