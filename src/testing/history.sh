# shellcheck shell=bash
# Functions for the cases that need commits.

# save SUBJECT [PATH...] commits those paths, or all.
save() { git add -A -- "${@:2}" && git commit -qm "$1"; }

# on BRANCH goes to the branch, and first makes it if need be.
on() { git checkout -q "$1" -- 2>/dev/null || git checkout -qb "$1"; }

# migrate [OPTION...] commits a run; by default that of $T.
migrate() {
  (($#)) || set -- -t "$T"
  rewright apply -q --commit "$@"
}

# hook NAME SCRIPT
hook() { printf '#!/bin/sh\n%s\n' "$2" | install -D /dev/stdin ".git/hooks/$1"; }

# gives TEXT COMMAND... succeeds if the command's lines, joined by |, are the text.
gives() {
  local output
  output=$("${@:2}" | paste -sd '|') && echo "$output" && [[ $output == "$1" ]]
}

# subjects [RANGE] prints those of the commits, oldest first.
subjects() { git log --reverse --topo-order --format=%s "$@"; }

# at_rest succeeds if no file differs from HEAD, and nothing is under way.
at_rest() {
  gives '' git status --porcelain && git symbolic-ref HEAD &&
    gives '' find "$(git rev-parse --git-dir)" -maxdepth 1 \
      \( -name 'rebase-*' -o -name MERGE_HEAD -o -name '*.lock' -o -name 'rewright-*' \)
}

# forge RECORD commits what is staged, with that JSON as its record.
forge() { git commit -q --allow-empty -m Forged -m "$1" -m "Rewright-Transform: ${2:-1}"; }
