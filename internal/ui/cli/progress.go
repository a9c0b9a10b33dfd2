package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

const eraseLine = "\x1b[K"

// progressMeter keeps one line of a terminal up to date.
type progressMeter struct {
	out          io.Writer
	mutex        sync.Mutex
	began, shown time.Time
	tableSeen    time.Time // the last update with a total
	first, last  int       // the heaps that were done when it began, and at the last update
	visible      bool
}

func (m *progressMeter) update(done, total int) {
	const longestWait = 1e9 // seconds, which still fit a Duration
	m.mutex.Lock()
	defer m.mutex.Unlock()
	now := time.Now()
	if total == 0 && now.Sub(m.tableSeen) < time.Second {
		return // the table that the search is for says more
	}
	if total > 0 {
		m.tableSeen = now
	}
	if m.began.IsZero() || done < m.first || total > 0 && done < m.last { // a new table
		m.began, m.shown, m.first = now, now, done
	}
	m.last = done
	if now.Sub(m.shown) < time.Second/2 {
		return
	}
	rate := float64(done-m.first) / now.Sub(m.began).Seconds()
	m.shown, m.visible = now, true
	if total == 0 {
		fmt.Fprintf(m.out, eraseLine+"%d positions searched, %.0f a second\r", done, rate)
		return
	}
	left := time.Duration(min(float64(total-done)/max(rate, 1/longestWait), longestWait)) * time.Second
	// The cursor goes back to the start, so a result overwrites the line.
	fmt.Fprintf(m.out, eraseLine+"heap %d of %d, %.0f a second, %s left at this rate\r", done, total, rate, left)
}

func (m *progressMeter) clear() {
	if m.visible {
		fmt.Fprint(m.out, eraseLine)
	}
}
