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

if [[ $REWRIGHT_COMMAND != check && $REWRIGHT_COMMAND != verify ]]; then
  echo "::error::The input command must be check or verify."
  exit 2
fi
words=()
while IFS= read -r word; do
  word=${word%$'\r'}
  [[ -z $word ]] || words+=("$word")
done <<<"$REWRIGHT_ARGS"
if [[ $REWRIGHT_COMMAND == check && $'\n'$REWRIGHT_ARGS != *$'\n'--format* ]]; then
  words=(--format github "${words[@]}")
fi

status=0
"$binary" "$REWRIGHT_COMMAND" "${words[@]}" || status=$?
if ((status == 2)); then
  echo "::error::rewright failed, and the log says why. Each line of args is one argument." >&2
elif ((status == 1)) && [[ $REWRIGHT_COMMAND == verify ]]; then
  echo "::error::A commit holds more than its recorded rules give. The log has the diff." >&2
fi
exit "$status"
