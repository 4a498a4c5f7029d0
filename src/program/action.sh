#!/usr/bin/env bash
# The step of action.yml. Its inputs come as variables, so that none is read as a command.
set -euo pipefail

binary=$REWRIGHT_BINARY
# A path is from the workspace, like every other in a workflow.
[[ $binary != */* || $binary == /* ]] || binary=$GITHUB_WORKSPACE/$binary
if ! command -v -- "$binary" >/dev/null; then
  echo "::error::The input binary names no program. Unpack rewright's tarball in an earlier step."
  exit 2
fi

case $REWRIGHT_COMMAND in
  check) words=(check --format github) ;;
  verify) words=(verify) ;;
  *)
    echo "::error::The input command must be check or verify."
    exit 2
    ;;
esac
while IFS= read -r word; do
  word=${word%$'\r'}
  [[ -z $word ]] || words+=("$word")
done <<<"$REWRIGHT_ARGS"

exec "$binary" "${words[@]}"
