#!/usr/bin/env bash
# run.sh source|ir BUILD [OPTION...]: fuzzes for half an hour, and keeps the
# corpus and each failing input in BUILD/fuzz. The options are libFuzzer's.
set -euo pipefail
shopt -s globstar

if (($# < 2)) || [[ $1 != source && $1 != ir ]]; then
  echo "usage: bash test/Fuzz/run.sh source|ir BUILD [OPTION...]" >&2
  exit 1
fi
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
readonly root target=$1 bin=$2/bin work=$2/fuzz/$1
readonly max_bytes=6000
mkdir -p "$work/corpus" "$work/failures"

# The seeds are the project's own programs, or their IR on each level.
for program in "$root"/{examples,test}/**/*.sy; do
  seed=$work/corpus/$(basename "$program")
  if [[ $target == source ]]; then
    grep -av '^// *\(RUN\|CHECK\)' "$program" >"$seed" || true
  elif (($(wc -c <"$program") < max_bytes / 2)); then
    for level in sysy scf llvm riscv; do
      for optimisation in -O0 -O2; do
        "$bin/sysyc" "$optimisation" --emit="$level" "$program" \
          -o "$seed$optimisation.$level" 2>/dev/null || true
      done
    done
  fi
done
find "$work/corpus" -type f -size +"$max_bytes"c -delete

exec "$bin/sysy-fuzz-$target" "$work/corpus" -artifact_prefix="$work/failures/" \
  -max_total_time=1800 -max_len="$max_bytes" -timeout=10 -rss_limit_mb=2048 \
  -fork=1 -ignore_crashes=1 -print_funcs=0 "${@:3}"
