# Both hooks run the rewright that is on PATH. They use the repository's rewright.json, unless
# `args` names other rules. They run serially, since two `apply`s would wait for each other.
- id: rewright-check
  name: rewright check
  description: Report what the rules find, and change nothing.
  entry: rewright check --trailing-paths
  language: system
  types: [text]
  require_serial: true
- id: rewright-fix
  name: rewright apply
  description: Fix what the rules find, and fail if anything was found.
  entry: rewright apply --exit-code --trailing-paths
  language: system
  types: [text]
  require_serial: true
