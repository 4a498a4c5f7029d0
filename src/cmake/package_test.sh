#!/usr/bin/env bash
# package_test.sh DIR: unpacks the .deb and the tarballs in DIR outside the checkout, and uses what
# they install as a user would. It changes nothing on the system.
set -euo pipefail

packages=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "package_test.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -E

dpkg-deb --extract "$packages"/*.deb "$work/deb"
share=$work/deb/usr/share
export PATH=$work/deb/usr/bin:$PATH HOME=$work/home GIT_CONFIG_NOSYSTEM=1
unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_STATE_HOME
mkdir "$HOME"
git config --global user.name Tester
git config --global user.email tester@example.org

# holds TEXT: standard input must hold TEXT.
holds() {
  local input
  input=$(cat)
  [[ $input == *"$1"* ]] || {
    echo "expected $1 in: $input" >&2
    return 1
  }
}

# fails COMMAND...: it must exit 1.
fails() {
  local status=0
  "$@" || status=$?
  ((status == 1))
}

new_repository() {
  git init -q "$work/$1"
  cd "$work/$1"
}

check_contents() {
  dpkg-deb --field "$packages"/*.deb Depends | holds libstdc++6
  dpkg-deb --field "$packages"/*.deb Recommends | holds codespell
  rewright --version | holds "rewright $(dpkg-deb --field "$packages"/*.deb Version)"
  ls "$share"/doc/rewright/licences/libpcre2* >/dev/null
  cmp "$share/rewright/transform.schema.json" "$checkout/docs/transform.schema.json"
  MANWIDTH=100 man --warnings -M "$share/man" rewright 2>"$work/warnings" | holds --files-from
  [[ ! -s $work/warnings ]]
}

check_main_job() {
  new_repository job
  cat >io.py <<'END'
"""Before enqueing, read @{$guide/io$the guide} and @{tf.data.Dataset}."""
LINK = "@{tf.kept}"
END
  git add . && git commit -qm start
  local job=(-t doc-links --set base=https://example.org -t api-links -t spelling -q)
  rewright diff "${job[@]}" >"$work/patch"
  rewright apply "${job[@]}"
  diff - io.py <<'END'
"""Before enqueuing, read [the guide](https://example.org/guide/io) and `tf.data.Dataset`."""
LINK = "@{tf.kept}"
END
  rewright check "${job[@]}"
  git apply --check --reverse "$work/patch"
  rewright undo -q
  git diff --exit-code
}

# run_in ROOT ARGUMENT...: runs the rewright that ROOT holds, with nothing outside it in sight.
run_in() {
  local enter=(chroot) emulator=()
  ((EUID == 0)) || enter=(unshare --map-root-user chroot)
  [[ ! -e $1/qemu ]] || emulator=(/qemu)
  PATH=$PATH:/usr/sbin HOME=/home "${enter[@]}" "$1" "${emulator[@]}" /bin/rewright "${@:2}"
}

check_tarball() {
  local root=$work/${1##*/}
  mkdir -p "$root/tree" "$root/home"
  tar -xf "$1" -C "$root" --strip-components=1
  [[ -s $root/share/man/man1/rewright.1 ]]
  file "$root/bin/rewright" | holds 'statically linked'
  [[ $1 == *"$(uname -m)"* ]] || cp "$(command -v qemu-aarch64-static)" "$root/qemu"
  cd "$root/tree"
  printf 'def total():\n    """Waits to recieve."""\n' >cart.py
  printf 'from cart import total\ntotal()\n' >main.py
  printf '[Cart](cart.py)\n' >README.md
  printf 'name = "cart"\n' >a.toml
  # It is too dense to parse, which throws through a call_once.
  { echo 'from cart import total' && seq -f 'x%g = [total, 1 + 2, 3 + 4, 5 + 6]' 90000; } >"$root/dense.py"
  # shellcheck disable=SC2016
  echo '{"rules": [{"symbol": "cart.total", "to": "cart.sum_up"}, {"move": "cart.py", "to": "basket.py"},
    {"use": "spelling"}, {"regex": "na(me)", "to": "ga$1"}]}' >"$root/job.json"
  cp -r . "$work/before"
  run_in "$root" apply -q --strict -t /job.json --root /tree /tree
  holds 'def sum_up():' <basket.py
  holds receive <basket.py
  holds 'from basket import sum_up' <main.py
  holds '(basket.py)' <README.md
  holds game <a.toml
  run_in "$root" undo -q --root /tree
  diff -r . "$work/before"
  rm -r "$work/before"
  mv ../dense.py .
  fails run_in "$root" check -t /job.json --root /tree /tree 2>&1 | holds 'skipped dense.py'
}

# The static program has the system's iconv do what the other leaves to the C library.
check_static_encodings() {
  new_repository encodings
  echo 'a.txt working-tree-encoding=SHIFT-JIS' >.gitattributes
  echo '古い old' | iconv -f UTF-8 -t SHIFT-JIS >a.txt
  git add . && git commit -qm start
  local programs=("$work"/*"$(uname -m)".tar.gz/bin/rewright)
  "${programs[0]}" apply -q --strict --text 古い --to 新しい
  iconv -f SHIFT-JIS -t UTF-8 a.txt | holds '新しい old'
}

# step COMMAND ARGS: what a runner does for action.yml.
step() {
  GITHUB_WORKSPACE=$work REWRIGHT_BINARY=deb/usr/bin/rewright REWRIGHT_COMMAND=$1 REWRIGHT_ARGS=$2 \
    bash "$checkout/src/program/action.sh"
}

check_action() {
  new_repository action
  # shellcheck disable=SC2016
  local text='old $(name)'
  echo "$text" >a.txt
  git add . && git commit -qm start
  fails step check $'--text\n'"$text"$'\n' | holds '::error file=a.txt,line=1'
  rewright apply -q --commit --text old --to new
  step check $'--text\nold'
  step verify HEAD
  echo more >>a.txt
  git commit -qa --amend --no-edit
  fails step verify '' | holds +more
  fails step verify '' 2>&1 | holds ::error::
  step check $'--text\nold\n--format\nsarif' | holds '"runs"'
}

# Each prints what its shell offers at the end of a line.
complete_in_bash() {
  bash -c 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _rewright; echo "${COMPREPLY[*]}"' \
    "$share/bash-completion/completions/rewright" "$@"
}

complete_in_fish() {
  fish --no-config -c "source $share/fish/vendor_completions.d/rewright.fish; complete -C '$*'"
}

# Zsh completes only in its line editor, which needs a terminal.
complete_in_zsh() {
  timeout 60 zsh -f -s "$share/zsh/vendor-completions" "$*" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u; unsetopt flow_control; echo re''ady"
zpty -r shell line '*ready*'
zpty -w shell "$2"$'\t\C-a'"print -r -- do''ne "$'\C-e'" en''d"
zpty -r shell line '*done rewright*end*'
print -r -- ${line##*done}
END
}

check_completions() {
  local shell
  for shell in bash fish zsh; do
    "complete_in_$shell" rewright che | holds check
    "complete_in_$shell" rewright apply --inter | holds --interactive
    "complete_in_$shell" rewright check --format sa | holds sarif
    "complete_in_$shell" rewright diff -t api | holds api-links
    "complete_in_$shell" rewright diff io. | holds io.py
  done
}

check_hooks() {
  new_repository hooks
  cp "$checkout/.pre-commit-hooks.yaml" .
  git add . && git commit -qm hooks

  new_repository hooked
  echo '{"rules": [{"text": "old", "to": "new"}]}' >rewright.json
  echo old >'a b.txt'
  echo old >-n.txt
  git add . && git commit -qm start
  fails pre-commit try-repo "$work/hooks" rewright-check --all-files | holds 'a b.txt:1:1:'
  git diff --exit-code
  fails pre-commit try-repo "$work/hooks" rewright-fix --all-files | holds 'files were modified'
  holds new <'a b.txt'
  holds new <-n.txt
  pre-commit try-repo "$work/hooks" --all-files | holds Passed
}

check_contents
check_main_job
check_completions
for tarball in "$packages"/*.tar.gz; do check_tarball "$tarball"; done
check_static_encodings
check_action
check_hooks
echo "The packages install a working rewright."
