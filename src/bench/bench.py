"""Times rewright against its peers: bench.py BINARY [--released] [NAME...]"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import supplies
from code_races import CodeRaces
from races import Race, Races
from scale_races import ScaleRaces
from timing import medians

# The release has no such command or rule, or leaves the imports, links and tables that these mend.
NEW_WORK = re.compile(r"verify|rebase|links|10x-pages|10x-cells|hugo-move|symbol-.*|10x-util\.h"
                      r"|move-(c|go|java|js|js-large|rust)")


def against_released(race: Race, binary: Path) -> Race | None:
    """Our command against the same one run by the release. None if it does not run rewright."""
    if race.ours.words[0] != str(binary):
        return None
    released = replace(race.ours, words=[str(supplies.released()), *race.ours.words[1:]])
    ours = race.ours.seconds()
    theirs = released.seconds(limit=5 + 10 * ours)
    # A tenth is within the noise of a few rounds.
    rounds = 1 if theirs > 2 * ours else max(race.rounds, 15 if ours < 3 else 5)
    return Race(race.ours, released, 1.1, rounds)


def row(name: str, race: Race) -> str:
    memory = race.ours.peak_megabytes()
    ours, peer, ratio = medians(race.ours, race.peer, race.rounds)
    verdict = ""
    if race.target is not None:
        verdict = f"{race.target:.3f} {'met' if ratio <= race.target else 'MISSED'}"
    if race.most_megabytes is not None:
        limit = race.most_megabytes
        verdict += f", {limit} MB {'met' if memory <= limit else 'MISSED'}"
    return f"{name:<18}{ours:>9.4f}{peer:>9.4f}{ratio:>8.3f}{memory:>9.0f}  {verdict}"


def main(binary: Path, words: list[str]) -> int:
    names = [x for x in words if x != "--released"]
    supplies.CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=supplies.CACHE) as scratch:
        os.environ["XDG_STATE_HOME"] = f"{scratch}/state"
        races = Races(binary, Path(scratch)).all() | ScaleRaces(binary, Path(scratch)).all()
        races |= CodeRaces(binary, Path(scratch)).all()
        if unknown := set(names) - races.keys():
            print(f"no benchmark {unknown.pop()}; choose from {', '.join(races)}", file=sys.stderr)
            return 2
        print(f"{'':<18}{'ours, s':>9}{'peer, s':>9}{'ratio':>8}{'peak MB':>9}  target")
        for name in names or races:
            if "--released" in words and NEW_WORK.fullmatch(name):
                continue
            try:
                race: Race | None = races[name]()
                if race and "--released" in words:
                    race = against_released(race, binary)
                if race:
                    print(row(name, race), flush=True)
            except subprocess.TimeoutExpired:
                print(f"{name:<18}the release is stopped, after ten times as long", flush=True)
            except supplies.Unavailable as reason:
                print(f"{name:<18}left out: {reason}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
