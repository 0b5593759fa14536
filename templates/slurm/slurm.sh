#!/usr/bin/env bash
# Runs an experiment as a Slurm job array, and then merges its shards:
#
#   bash slurm.sh EXPERIMENT RESULTS SHARDS [SBATCH OPTION]...
#   bash slurm.sh experiment.toml results 20 --partition=short --cpus-per-task=8
#
# To run at most 4 shards at a time, add --array=%4.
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

# Its argument is the number of shards before those of this array.
shard() {
  local index=$((${1:-0} + SLURM_ARRAY_TASK_ID))
  exec deltalab run --shard "$index/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    -o "$shards/$index" "$experiment"
}

merge() {
  local index folder folders=()
  for ((index = 1; index <= count; index++)); do folders+=("$shards/$index"); done
  deltalab merge -o "$results" "${folders[@]}"
  # Only what deltalab wrote is deleted.
  for folder in "${folders[@]}"; do
    rm -- "$folder"/{shard.json,chunks.bin,.deltalab}
    rmdir --ignore-fail-on-non-empty "$folder"
  done
  [[ -L $shards ]] || rmdir --ignore-fail-on-non-empty "$shards"
}

# Sets `options` to the user's, less --array, and `throttle` to the %N of that. Passed on, it would
# make an array of the merge.
read_options() {
  local array=${SBATCH_ARRAY_INX:-}
  unset SBATCH_ARRAY_INX
  options=(--parsable)
  while (($#)); do
    case $1 in
      -a | --arr | --arra | --array)
        (($# >= 2)) || fail "$1 needs a value, such as %4"
        array=$2
        shift
        ;;
      --arr=* | --arra=* | --array=*) array=${1#*=} ;;
      -a*) array=${1#-a} ;;
      *) options+=("$1") ;;
    esac
    shift
  done
  [[ $array =~ ^([^%]*)(%[0-9]+)?$ ]] || fail "'$array' must end in a limit such as %4"
  throttle=${BASH_REMATCH[2]}
  [[ ${BASH_REMATCH[1]:-1-$count} == "1-$count" ]] ||
    echo "slurm.sh: all unfinished shards are run, so '${array%\%*}' in --array is ignored" >&2
}

# Slurm's numbers for an array's tasks must be below MaxArraySize, which is often 1001.
largest_task() {
  local size
  size=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || true
  [[ ${size:-2} -ge 2 ]] || fail "this cluster does not allow job arrays"
  echo $((${size:-count + 1} - 1))
}

# Prints a line for each job array that the unfinished shards need: how many shards come before it,
# and its tasks, as in 2,5-9. Slurm refuses a list of tasks of more than 4,096 characters.
plan_arrays() {
  local largest=$1 before index first tasks
  for ((before = 0; before < count; before += largest)); do
    tasks=''
    for ((index = 1; index <= largest && before + index <= count; index++)); do
      is_finished $((before + index)) && continue
      first=$index
      while ((index < largest && before + index < count)); do
        is_finished $((before + index + 1)) && break
        ((++index))
      done
      case $((index - first)) in
        0) tasks+=,$first ;;
        1 | 2) tasks+=,$(seq -s , "$first" "$index") ;;
        *) tasks+=,$first-$index ;;
      esac
      if ((${#tasks} > 4000)); then
        echo "$before ${tasks#,}"
        tasks=''
      fi
    done
    [[ -z $tasks ]] || echo "$before ${tasks#,}"
  done
}

is_finished() {
  [[ -f $shards/$1/shard.json ]]
}

# submit_job STEP BEFORE [SBATCH OPTION]... prints the job's number. Paths go to the job as
# arguments, which no shell reads again.
submit_job() {
  local step=$1 before=$2
  shift 2
  sbatch "$@" "$script" "--$step" "$experiment" "$results" "$count" "$before" </dev/null |
    cut -d ';' -f 1
}

submit() {
  [[ -f $experiment ]] || fail "there is no file '$experiment'"
  [[ ! -e $results && ! -L $results ]] || fail "'$results' exists already; choose another folder"
  command -v sbatch >/dev/null || fail "there is no sbatch here; run this on the cluster"
  # Slurm reads a log's whole path as a pattern, in which % and \ are special.
  [[ $PWD != *\\* ]] || fail "Slurm cannot write logs under '$PWD', which has a backslash"
  local logs=${PWD//%/%%}/slurm-logs
  local options throttle largest
  read_options "$@"
  largest=$(largest_task)
  mkdir -p slurm-logs

  local before tasks job jobs='' after=''
  while read -r before tasks; do
    job=$(submit_job shard "$before" --output="$logs/%A_%a.log" "${options[@]}" \
      --array="$tasks$throttle" ${after:+"$after"})
    if ((before == 0)); then
      echo "Job $job runs these shards of $count: $tasks"
    else
      echo "Job $job runs these shards of $count: $before plus $tasks"
    fi
    jobs+=:$job
    # A throttle holds within one array, so under it the arrays take turns.
    [[ -z $throttle ]] || after=--dependency=afterany:$job
  done < <(plan_arrays "$largest")
  # Also after a failure, so that the merge can say which shards are missing.
  [[ -z $jobs ]] || after=--dependency=afterany$jobs
  job=$(submit_job merge 0 --output="$logs/%j.log" "${options[@]}" --cpus-per-task=1 ${after:+"$after"})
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
