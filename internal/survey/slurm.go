package survey

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/shell"
)

// Submission is a survey to be run as Slurm job arrays.
type Submission struct {
	Last, Tasks int
	Sbatch      []string // options for sbatch
	Flags       []string // for each task's own command
}

// Submit submits the shards that have work left, and returns the jobs' ids.
func (s *Survey) Submit(work *budget.Work, job Submission) (ids []string, err error) {
	shards, err := s.unfinishedShards(job.Tasks, job.Last)
	if err != nil || len(shards) == 0 {
		return nil, err
	}
	config, err := callSlurm(work, "", "scontrol", "show", "config")
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(s.Dir)
	if err != nil {
		return nil, err
	}
	size := arraySize(config)
	if size == 0 {
		return nil, fault.System.Errorf(
			"this cluster allows no job arrays: submit `survey run --shard I/N` as separate jobs")
	}
	for _, array := range packArrays(shards, size) {
		printed, err := callSlurm(work, job.script(program, dir, array), "sbatch", job.options(dir, array)...)
		if err != nil {
			if len(ids) > 0 {
				err = fmt.Errorf("%w (submitted before that: %s)", err, strings.Join(ids, ", "))
			}
			return ids, err
		}
		id, _, _ := strings.Cut(strings.TrimSpace(printed), ";") // the cluster's name may follow
		ids = append(ids, id)
	}
	return ids, nil
}

// jobArray is one call of sbatch. Its task i runs shard offset+i.
type jobArray struct {
	offset int
	tasks  []string
}

// packArrays puts rising shards into as few arrays as will hold them. A site bounds
// a task's index, not the number of tasks, which is why each array has an offset.
func packArrays(shards []int, size int) (arrays []jobArray) {
	for len(shards) > 0 {
		array := jobArray{offset: shards[0]}
		for len(shards) > 0 && shards[0]-array.offset < size {
			array.tasks = append(array.tasks, strconv.Itoa(shards[0]-array.offset))
			shards = shards[1:]
		}
		arrays = append(arrays, array)
	}
	return arrays
}

// script returns the batch script of an array. Signals go to the batch shell alone,
// so the program takes the shell's place.
func (job Submission) script(program, dir string, array jobArray) string {
	args := []string{program, "survey", "run", "--dir", dir, "--to", strconv.Itoa(job.Last)}
	args = append(args, job.Flags...)
	threads := `--threads "${SLURM_CPUS_PER_TASK:-1}"`
	shard := fmt.Sprintf(`--shard "$((SLURM_ARRAY_TASK_ID + %d))/%d"`, array.offset, job.Tasks)
	return fmt.Sprintf("#!/bin/sh\nexec %s %s %s\n", shell.Join(args...), threads, shard)
}

// options returns the options of sbatch for an array.
func (job Submission) options(dir string, array jobArray) []string {
	options := []string{
		"--parsable",
		"--job-name=takeaway",
		"--array=" + strings.Join(array.tasks, ","),
		"--chdir=" + dir,
		"--output=" + logsFolder + "/%A_%a.log",
		"--open-mode=append", // a task that is requeued keeps its log
		"--requeue",
		"--signal=B:USR1@30", // time to save before the time limit
	}
	return append(options, job.Sbatch...)
}

// arraySize returns how many indexes from 0 one array may have, given what
// `scontrol show config` prints.
func arraySize(config string) int {
	size := 1001 // Slurm's default, and as long a list as is wise for one argument
	endsSetting := func(c rune) bool { return c == '\n' || c == ',' }
	settings := strings.FieldsFunc(strings.ReplaceAll(config, " ", ""), endsSetting)
	for _, setting := range settings {
		for _, name := range []string{"MaxArraySize=", "max_array_tasks="} {
			_, value, found := strings.Cut(setting, name)
			if !found {
				continue
			}
			if limit, err := strconv.Atoi(value); err == nil {
				size = min(size, limit)
			}
		}
	}
	return size
}

// callSlurm runs one of Slurm's commands, and returns what it prints.
func callSlurm(work *budget.Work, stdin, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(work.Context(), program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	output, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		complaint := strings.TrimSpace(string(exit.Stderr) + string(output))
		return "", fault.System.Errorf("%s failed: %s", program, complaint)
	}
	if err != nil {
		return "", fault.System.Errorf("--slurm needs Slurm's commands: %w", err)
	}
	return string(output), nil
}
