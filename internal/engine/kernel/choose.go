package kernel

import (
	"os"
	"strings"
	"sync"

	"example.com/takeaway/internal/base/fault"
)

// Variable is the environment variable that forces a kernel.
const Variable = "TAKEAWAY_KERNEL"

// Available returns the kernels that this processor can run, the portable one first
// and the widest last.
var Available = sync.OnceValue(func() []*Kernel {
	fillByteMaps()
	return append([]*Kernel{portableKernel()}, vectorKernels()...)
})

var fastest = sync.OnceValue(func() *Kernel { return pick(Available()) })

// Choose returns the kernel that the environment forces, or else the fastest. The
// first call may spend about a millisecond on a race.
func Choose() (*Kernel, error) {
	forced := os.Getenv(Variable)
	if forced == "" {
		return fastest(), nil
	}
	var names []string
	for _, k := range Available() {
		if strings.EqualFold(k.Name, forced) {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return nil, fault.Invalid.Errorf("%s is %q, and this processor can run only: %s",
		Variable, forced, strings.Join(names, ", "))
}
