"""Runs two commands turn about, and compares their times."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    cwd: Path
    reset: Sequence[str] = ()  # Untimed, after each run.

    def output(self, prefix: Sequence[str] = ()) -> bytes:
        with tempfile.TemporaryFile() as out:
            self._run(prefix, out.fileno())
            out.seek(0)
            return out.read()

    def seconds(self, limit: float | None = None) -> float:
        # A real file, since some programs stop early when they write to /dev/null.
        with tempfile.TemporaryFile() as out:
            return self._run((), out.fileno(), limit)

    def peak_megabytes(self) -> float:
        with tempfile.NamedTemporaryFile("r") as report:
            self.output(["time", "-q", "-f", "%M", "-o", report.name])
            return int(report.read()) / 1024

    def _run(self, prefix: Sequence[str], out: int, limit: float | None = None) -> float:
        start = time.perf_counter()
        done = subprocess.run([*prefix, *self.words], cwd=self.cwd, stdin=subprocess.DEVNULL,
                              stdout=out, stderr=subprocess.PIPE, check=False, timeout=limit)
        elapsed = time.perf_counter() - start
        # typos and lychee exit 2 when they have findings; for the others that is an error.
        if not 0 <= done.returncode <= (2 if self.words[0].endswith(("typos", "lychee")) else 1):
            raise RuntimeError(f"{self.words} failed: {done.stderr.decode(errors='replace')}")
        if self.reset:
            subprocess.run(self.reset, cwd=self.cwd, check=True, capture_output=True)
        return elapsed


def medians(ours: Command, peer: Command, rounds: int) -> tuple[float, float, float]:
    """Our seconds, the peer's, and their ratio within a round, which a machine's drift spares."""
    pairs = [(ours.seconds(), peer.seconds()) for _ in range(rounds)]
    return (statistics.median(a for a, _ in pairs), statistics.median(b for _, b in pairs),
            statistics.median(a / b for a, b in pairs))
