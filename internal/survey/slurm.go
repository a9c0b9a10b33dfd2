package survey

import (
	"cmp"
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
	shards, err := s.Unfinished(job.Tasks, job.Last)
	if err != nil || len(shards) == 0 {
		return nil, err
	}
	config, err := slurm(work, "", "scontrol", "show", "config")
	if err != nil {
		return nil, err
	}
	self, errSelf := os.Executable()
	dir, errDir := filepath.Abs(s.Dir)
	size := arraySize(config)
	if err := cmp.Or(errSelf, errDir); err != nil || size == 0 {
		return nil, cmp.Or(err, fault.System.Errorf("this cluster allows no job arrays: submit `survey run --shard I/N` as separate jobs"))
	}
	command := shell.Join(append([]string{self, "survey", "run", "--dir", dir, "--to", strconv.Itoa(job.Last)}, job.Flags...)...)
	for len(shards) > 0 {
		// The site bounds the index, not the count, so each array has an offset.
		offset := shards[0]
		var indexes []string
		for ; len(shards) > 0 && shards[0]-offset < size; shards = shards[1:] {
			indexes = append(indexes, strconv.Itoa(shards[0]-offset))
		}
		// Signals go to the batch shell alone, so the program takes its place.
		script := fmt.Sprintf("#!/bin/sh\nexec %s --threads \"${SLURM_CPUS_PER_TASK:-1}\" --shard \"$((SLURM_ARRAY_TASK_ID + %d))/%d\"\n", command, offset, job.Tasks)
		options := append([]string{"--parsable", "--job-name=takeaway", "--array=" + strings.Join(indexes, ","), "--chdir=" + dir,
			"--output=logs/%A_%a.log", "--open-mode=append", "--requeue", "--signal=B:USR1@30"}, job.Sbatch...)
		answer, err := slurm(work, script, "sbatch", options...)
		if err != nil && ids != nil {
			err = fmt.Errorf("%w (submitted before that: %s)", err, strings.Join(ids, ", "))
		}
		if err != nil {
			return ids, err
		}
		id, _, _ := strings.Cut(strings.TrimSpace(answer), ";")
		ids = append(ids, id)
	}
	return ids, nil
}

// arraySize returns how many indexes from 0 one array may have.
func arraySize(config string) int {
	size := 1001 // Slurm's default, and as long a list as is wise for one argument
	for _, setting := range strings.FieldsFunc(strings.ReplaceAll(config, " ", ""), func(c rune) bool { return c == '\n' || c == ',' }) {
		for _, name := range []string{"MaxArraySize=", "max_array_tasks="} {
			if _, text, found := strings.Cut(setting, name); found {
				if n, err := strconv.Atoi(text); err == nil {
					size = min(size, n)
				}
			}
		}
	}
	return size
}

func slurm(work *budget.Work, stdin, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(work.Context(), program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	output, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return "", fault.System.Errorf("%s failed: %s", program, strings.TrimSpace(string(exit.Stderr)+string(output)))
	} else if err != nil {
		return "", fault.System.Errorf("--slurm needs Slurm's commands: %w", err)
	}
	return string(output), nil
}
