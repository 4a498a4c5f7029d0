"""Times rewright against its peers: bench.py BINARY [NAME...]"""

import os
import sys
import tempfile
from pathlib import Path

import supplies
from races import Race, Races
from timing import median_seconds


def row(name: str, race: Race) -> str:
    memory = race.ours.peak_megabytes()
    ours, peer = median_seconds(race.ours, race.peer, race.rounds)
    verdict = ""
    if race.target is not None:
        verdict = f"{race.target:.3f} {'met' if ours / peer <= race.target else 'MISSED'}"
    return f"{name:<12}{ours:>9.4f}{peer:>9.4f}{ours / peer:>8.3f}{memory:>9.0f}  {verdict}"


def main(binary: Path, names: list[str]) -> int:
    supplies.CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=supplies.CACHE) as scratch:
        os.environ["XDG_STATE_HOME"] = f"{scratch}/state"
        races = Races(binary.resolve(), Path(scratch)).all()
        if unknown := set(names) - races.keys():
            print(f"no benchmark {unknown.pop()}; choose from {', '.join(races)}", file=sys.stderr)
            return 2
        print(f"{'':<12}{'ours, s':>9}{'peer, s':>9}{'ratio':>8}{'peak MB':>9}  target")
        for name in names or races:
            try:
                print(row(name, races[name]()), flush=True)
            except supplies.Unavailable as reason:
                print(f"{name:<12}left out: {reason}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
