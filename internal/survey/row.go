package survey

// empty stands for a number that is not known, or does not apply.
const empty = -1

// Row is what is known of one game. A number that is not known, or does not apply, is -1.
type Row struct {
	Game                      string
	Period, Preperiod, Saltus int
	Searched                  int // the last heap, if there is no period
	Largest, LargestAt        int
	Rare, LastRare            int
	Microseconds              int
}

// blankRow returns the row of a game that has not been measured.
func blankRow(name string) Row {
	return Row{
		Game:      name,
		Period:    empty,
		Preperiod: empty,
		Saltus:    empty,
		Searched:  empty,
		Largest:   empty,
		LargestAt: empty,
		Rare:      empty,
		LastRare:  empty,
	}
}

func (r *Row) isBlank() bool { return r.Period == empty && r.Searched == empty }

func (r *Row) hasPeriod() bool { return r.Period > 0 }

// numbers returns the numbers in the order in which both files and reports have them.
func (r *Row) numbers() []*int {
	return []*int{
		&r.Period, &r.Preperiod, &r.Saltus,
		&r.Searched,
		&r.Largest, &r.LargestAt,
		&r.Rare, &r.LastRare,
		&r.Microseconds,
	}
}

// recordSearch records what a search up to lastHeap found: a period, or 0 for none.
// It returns the last heap that can be the first to have the largest value.
func (r *Row) recordSearch(preperiod, period, lastHeap int) (lastToScan int) {
	if period == 0 {
		r.Searched = lastHeap
		return lastHeap
	}
	r.Period, r.Preperiod = period, preperiod
	r.Saltus = 0
	r.Searched = empty
	return preperiod + period - 1
}

// recordValue keeps the largest value and its first heap. Heaps must come in rising order.
func (r *Row) recordValue(heap, value int) {
	if value > r.Largest {
		r.Largest, r.LargestAt = value, heap
	}
}
