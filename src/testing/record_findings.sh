#!/usr/bin/env bash
# Stands in for rewright while a case's findings are collected. Before an apply, diff or check it
# saves that command's JSON report in $REPORTS, from a run that writes nothing. $REAL is the program.

case ${1:-} in
  apply | diff) preview=(diff --format json) ;;
  check) preview=(check --format json) ;;
  *) exec "$REAL" "$@" ;;
esac

words=("$@")
input=/dev/null
shift
while (($#)); do
  case $1 in
    --text | --regex | --pattern | --to)
      preview+=("${@:1:2}")
      shift
      ;;
    --help | -h) exec "$REAL" "${words[@]}" ;;
    --format | --message | -m | --split) shift ;;
    --commit | --blame-ignore | --group) ;;
    --format=* | --force | --interactive | -i) ;;
    -)
      preview+=(-)
      input=$(mktemp "$REPORTS/XXXXXX.input")
      cat >"$input"
      exec <"$input"
      ;;
    *) preview+=("$1") ;;
  esac
  shift
done

"$REAL" "${preview[@]}" <"$input" >"$(mktemp "$REPORTS/XXXXXX.json")" 2>/dev/null
exec "$REAL" "${words[@]}"
