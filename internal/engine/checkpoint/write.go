package checkpoint

import (
	"cmp"
	"hash/crc32"

	"example.com/takeaway/internal/base/fault"
)

// Append adds the values that the file lacks of the first count, at width bytes each,
// and waits until they are on the disk. The width is 1, 2 or 4, and the values must fit it.
func (f *File) Append(count, width int, value func(heap int) uint32) error {
	if f.count >= count {
		return nil
	}
	err := f.file.Truncate(f.size) // drop any cut or damaged record
	for err == nil && f.count < count {
		end := min(count, f.count+mostValues)
		err = f.writeRecord(end, width, value)
	}
	syncErr := f.file.Sync() // even after a failure, for the records before it
	err = cmp.Or(err, syncErr)
	if err != nil {
		return fault.System.Errorf("cannot save the checkpoint, which still holds %d heaps: %w", f.count, err)
	}
	return nil
}

// writeRecord adds the heaps below end as one record.
func (f *File) writeRecord(end, width int, value func(heap int) uint32) error {
	record := le.AppendUint64(nil, uint64(f.count))
	record = le.AppendUint32(record, uint32(end-f.count))
	record = le.AppendUint32(record, uint32(width))
	for heap := f.count; heap < end; heap++ {
		// The low bytes come first, so cutting the rest leaves the value.
		length := len(record) + width
		record = le.AppendUint32(record, value(heap))[:length]
	}
	sum := crc32.Update(f.sum, crc32.IEEETable, record)
	record = le.AppendUint32(record, sum)
	if err := f.write(record, sum); err != nil {
		return err
	}
	f.count = end
	return nil
}

// write adds data, after which the file has the given checksum.
func (f *File) write(data []byte, sum uint32) error {
	if _, err := f.file.WriteAt(data, f.size); err != nil {
		return err
	}
	f.accept(len(data), sum)
	return nil
}
