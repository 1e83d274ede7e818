#!/usr/bin/env bash
# fuzz.sh FUZZER FOLDER [-OPTION...] [TARGET...]: runs libFuzzer on those targets, or on all. FOLDER keeps the inputs
# that it finds, and with none they are thrown away.
set -euo pipefail
fuzzer=$1 folder=$2 options=() targets=()
for word in "${@:3}"; do
    if [[ $word == -* ]]; then options+=("$word"); else targets+=("$word"); fi
done
mapfile -t known < <(TROUPE_FUZZ='' "$fuzzer")
((${#targets[@]} > 0)) || targets=("${known[@]}")
TMPDIR=$(mktemp -d) && export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
: "${folder:=$TMPDIR}"

status=0
for target in "${targets[@]}"; do
    [[ " ${known[*]} " == *" $target "* ]] || { echo "error: the targets are: ${known[*]}" >&2 && exit 2; }
    mkdir -p "$folder/$target"
    if TROUPE_FUZZ=$target "$fuzzer" "$folder/$target" -artifact_prefix="$folder/$target-" -timeout=20 \
        "${options[@]}" 2>"$folder/$target.log"; then
        echo "$target: $(tail -n 1 "$folder/$target.log")"
    else
        status=1
        echo "$target FAILED:"
        grep -v '^#[0-9]' "$folder/$target.log" | tail -n 60
    fi
done
exit $status
