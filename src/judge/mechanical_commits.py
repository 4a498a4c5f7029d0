"""Lists a repository's mechanical commits for carry_over.py, without asking `learn`.

usage: mechanical_commits.py REPOSITORY...
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from carry_over import git

SUBJECT = (r"(?i)\b(renam\w+|replac\w+|instead of|switch|migrat\w+|convert|consistent\w*|prefer"
           r"|use|s/\w+/|(update|fix|change) .*(urls?|links?))\b|\w [-=]> \w")
FILES = range(12, 401)
MOST_FROM_ONE = 5


def is_mechanical(repository: Path, commit: str) -> bool:
    """Five changes of words are nine tenths of all, and the commonest is not of a number."""
    words = git(repository, "diff", "-U0", "--word-diff=porcelain",
                "--word-diff-regex=[A-Za-z0-9_]+|[^[:space:]]", f"{commit}^", commit)
    changes = Counter(re.findall(rb"(?m)(?:^[-+](?![-+]{2}).*\n)+", words))
    common = changes.most_common(5)
    return (bool(common) and not re.fullmatch(rb"[-+\d.\s]*\d[-+\d.\s]*", common[0][0])
            and sum(x for _, x in common) >= 0.9 * changes.total())


def mechanical_commits(repository: Path) -> Iterator[str]:
    """In the order of their hashes, which is as good as random."""
    log = git(repository, "log", "--no-merges", "--min-parents=1", "--format=%H %s")
    for line in sorted(log.decode(errors="replace").split("\n")):
        commit, _, subject = line.partition(" ")
        if not re.search(SUBJECT, subject):
            continue
        files = git(repository, "diff-tree", "-r", "--name-status", f"{commit}^", commit)
        kinds = [x[:1] for x in files.splitlines()]
        if len(kinds) in FILES and set(kinds) == {b"M"} and is_mechanical(repository, commit):
            yield commit


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for path in sys.argv[1:]:
        for found in islice(mechanical_commits(Path(path)), MOST_FROM_ONE):
            print(path, found[:10], flush=True)
