# Both hooks run the rewright that is on PATH. They use the repository's rewright.json, unless
# `args` names other rules. One process takes all the files, so a fix is one transaction.
- id: rewright-check
  name: rewright check
  description: Report what the rules find, and change nothing.
  entry: rewright check
  language: system
  types: [text]
  require_serial: true
- id: rewright-fix
  name: rewright apply
  description: Fix what the rules find, and fail if anything was found.
  entry: rewright apply --exit-code
  language: system
  types: [text]
  require_serial: true
