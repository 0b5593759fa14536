#!/usr/bin/env bash
# Runs an experiment as a Slurm job array, and then merges its shards:
#
#   bash slurm.sh EXPERIMENT RESULTS SHARDS [SBATCH OPTION]...
#   bash slurm.sh experiment.toml results 20 --partition=short --cpus-per-task=8
#
# If some shards fail or run out of time, give the same command again once the jobs have ended.
# Only those shards are submitted, and each goes on from where it stopped.
#
#SBATCH --job-name=deltalab
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
set -euo pipefail

# If the compute nodes need it, load a module or activate an environment here.

fail() {
  printf 'slurm.sh: %s\n' "$1" >&2
  exit 2
}

shard() {
  exec deltalab run --shard "$SLURM_ARRAY_TASK_ID/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    -o "$shards/$SLURM_ARRAY_TASK_ID" "$experiment"
}

merge() {
  local index folders=()
  for ((index = 1; index <= count; index++)); do folders+=("$shards/$index"); done
  deltalab merge -o "$results" "${folders[@]}"
  rm -r "${folders[@]}"
  rmdir --ignore-fail-on-non-empty "$shards"
}

# Prints the job's number. Paths go to the job as arguments, which no shell reads again.
submit_job() {
  local step=$1
  shift
  sbatch --parsable "$@" "$script" "--$step" "$experiment" "$results" "$count" |
    cut -d ';' -f 1
}

submit() {
  [[ -f $experiment ]] || fail "there is no file '$experiment'"
  [[ ! -e $results ]] || fail "'$results' exists already; choose another folder"
  command -v sbatch >/dev/null || fail "there is no sbatch here; run this on the cluster"
  # Slurm reads a log's whole path as a pattern, in which % and \ are special.
  [[ $PWD != *\\* ]] || fail "Slurm cannot write logs under '$PWD', which has a backslash"
  local logs=${PWD//%/%%}/slurm-logs
  mkdir -p slurm-logs

  local index left='' job after=()
  for ((index = 1; index <= count; index++)); do
    [[ -f $shards/$index/shard.json ]] || left+=${left:+,}$index
  done
  if [[ -n $left ]]; then
    job=$(submit_job shard --output="$logs/%A_%a.log" "$@" --array="$left")
    echo "Job $job runs these shards of $count: $left"
    # Also after a failure, so that the merge can say which shards are missing.
    after=(--dependency="afterany:$job")
  fi
  job=$(submit_job merge --output="$logs/%j.log" "$@" --cpus-per-task=1 "${after[@]}")
  printf "Job %s merges them into '%s'. The logs are in slurm-logs.\n" "$job" "$results"
}

step=submit
if [[ ${1:-} == --shard || ${1:-} == --merge ]]; then
  step=${1#--}
  shift
fi
(($# >= 3)) || fail "usage: bash slurm.sh EXPERIMENT RESULTS SHARDS [SBATCH OPTION]..."
[[ $3 =~ ^[1-9][0-9]{0,3}$ ]] || fail "SHARDS must be a whole number from 1 to 9999, not '$3'"
script=$(realpath -- "${BASH_SOURCE[0]}")
experiment=$(realpath -ms -- "$1")
results=$(realpath -ms -- "$2")
count=$3
shards=$results.shards
shift 3
"$step" "$@"
