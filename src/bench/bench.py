"""Times rewright against its peers: bench.py BINARY [--released] [NAME...]"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import supplies
from code_races import CodeRaces
from races import Race, Races, WrongOutput
from scale_races import ScaleRaces
from timing import medians

SLOWEST = 1.1  # Of the release's time.


def races_of(binary: Path, scratch: Path) -> dict[str, Callable[[], Race]]:
    scratch.mkdir(exist_ok=True)
    return (Races(binary, scratch).all() | ScaleRaces(binary, scratch).all()
            | CodeRaces(binary, scratch).all())


def figures(race: Race) -> tuple[str, float, float]:
    """A row's columns, and its ratio and megabytes."""
    memory = race.ours.peak_megabytes()
    ours, peer, ratio = medians(race.ours, race.peer, race.rounds)
    return f"{ours:>9.4f}{peer:>9.4f}{ratio:>8.3f}{memory:>9.0f}  ", ratio, memory


def against_peer(race: Race) -> str:
    row, ratio, memory = figures(race)
    if race.target is not None:
        row += f"{race.target:.3f} {'met' if ratio <= race.target else 'MISSED'}"
    if race.most_megabytes is not None:
        row += f", {race.most_megabytes} MB {'met' if memory <= race.most_megabytes else 'MISSED'}"
    return row


def against_released(race: Race, binary: Path, check_release: Callable[[], Race]) -> str:
    """Our command against the same one run by the release."""
    if race.ours.words[0] != str(binary):
        return "left out: it does not run rewright"
    released = replace(race.ours, words=[str(supplies.released()), *race.ours.words[1:]])
    ours = race.ours.seconds()
    try:
        theirs = released.seconds(limit=5 + 10 * ours)
    except subprocess.TimeoutExpired:
        return "the release is stopped, after ten times as long"
    except RuntimeError as failure:
        return "the release fails: " + str(failure).partition(" failed: ")[2].partition("\n")[0]
    # A tenth is within the noise of a few rounds.
    rounds = 1 if theirs > 2 * ours else max(race.rounds, 15 if ours < 3 else 5)
    row, ratio, _ = figures(Race(race.ours, released, SLOWEST, rounds))
    if ratio <= SLOWEST:
        return f"{row}{SLOWEST:.3f} met"
    try:
        check_release()
    except WrongOutput as claim:
        return f"{row}over {SLOWEST}, but the release gives {claim}"
    except RuntimeError:
        pass  # That says nothing of its output.
    return f"{row}{SLOWEST:.3f} MISSED"


def main(binary: Path, words: list[str]) -> int:
    names = [x for x in words if x != "--released"]
    supplies.CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=supplies.CACHE) as scratch:
        os.environ["XDG_STATE_HOME"] = f"{scratch}/state"
        races = races_of(binary, Path(scratch))
        if unknown := set(names) - races.keys():
            print(f"no benchmark {unknown.pop()}; choose from {', '.join(races)}", file=sys.stderr)
            return 2
        print(f"{'':<18}{'ours, s':>9}{'peer, s':>9}{'ratio':>8}{'peak MB':>9}  target")
        for name in names or races:
            try:
                if "--released" in words:
                    old_races = races_of(supplies.released(), Path(scratch, "released"))
                    row = against_released(races[name](), binary, old_races[name])
                else:
                    row = against_peer(races[name]())
            except supplies.Unavailable as reason:
                row = f"left out: {reason}"
            print(f"{name:<18}{row}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
