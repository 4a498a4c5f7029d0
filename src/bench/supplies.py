"""Installs the trees and the peers of the benchmarks and judges, once, under the user's cache."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rewright-bench"
RELEASED_COMMIT = "b6691d8"


class Unavailable(Exception):
    """A tree or a peer cannot be had on this machine, so its rows are left out."""


def _call(*command: str | Path, cwd: Path | None = None) -> None:
    try:
        subprocess.run(command, cwd=cwd, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Unavailable(f"{command[0]} is missing or failed: {error}") from error


def _cached(name: str, make: Callable[[Path], Path]) -> Path:
    """`make` fills a scratch folder and returns the part to keep."""
    kept = CACHE / name
    if not kept.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            make(Path(scratch)).rename(kept)
    return kept


def _from_conda_forge(prefix: Path, *arguments: str) -> Path:
    _call("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *arguments)
    return prefix


def _on_offer(package: str) -> str:
    """That package, or on another release of Debian the one with other numbers in its name."""
    shape = re.sub(r"[0-9.]+", "[0-9.]+", package)
    listing = subprocess.run(["apt-cache", "pkgnames"], capture_output=True, text=True, check=False)
    names = [x for x in listing.stdout.split() if re.fullmatch(shape, x)]
    return package if package in names else max(names, default=package)


def _unpack_from_debian(package: str, scratch: Path) -> None:
    if not shutil.which("apt-get"):
        raise Unavailable(f"there is no apt to fetch {package}")
    _call("apt-get", "download", "-qq", _on_offer(package), cwd=scratch)
    _call("dpkg-deb", "-x", next(scratch.glob("*.deb")), scratch)


def _docs_from_debian(package: str, folder: str) -> Path:
    """A folder of a package, with its files named and stored as their authors had them."""
    def make(scratch: Path) -> Path:
        _unpack_from_debian(package, scratch)
        tree = next(scratch.glob(folder))
        for packed in list(tree.rglob("*.gz")):
            if not packed.is_symlink():
                packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
            packed.unlink()
        for source in list(tree.rglob("*.rst.txt")):
            source.rename(source.with_suffix(""))
        return tree

    return _cached(package, make)


def linux() -> Path:
    def make(scratch: Path) -> Path:
        _unpack_from_debian("linux-source-6.1", scratch)
        _call("tar", "-xf", next(scratch.glob("usr/src/linux-source-*.tar.xz")), cwd=scratch)
        tree = next(x for x in scratch.glob("linux-source-*") if x.is_dir())
        # Debian adds two lines that would hide the whole tree.
        ignore = tree / ".gitignore"
        lines = ignore.read_text().splitlines(keepends=True)
        ignore.write_text("".join(x for x in lines if x.strip() not in ("/*", "!/debian/")))
        return tree

    return _cached("linux", make)


def linux_in_git() -> Path:
    """A bare repository whose one commit, on main, is linux()."""
    def make(scratch: Path) -> Path:
        git = ["git", f"--git-dir={scratch}/linux.git", "-c", "user.name=Bench",
               "-c", "user.email=bench@example.org", "-c", "gc.auto=0"]
        _call(*git, "init", "-q", "--bare", "-b", "main")
        # Files over the threshold go straight into a pack, which saves writing them twice.
        _call(*git, "-c", "core.bigFileThreshold=1", "--work-tree=.", "add", "-A", cwd=linux())
        _call(*git, "--work-tree=.", "commit", "-qm", "Linux", cwd=linux())
        _call(*git, "repack", "-adq", "--window=0")
        return scratch / "linux.git"

    return _cached("linux.git", make)


def tensorflow() -> Path:
    def make(scratch: Path) -> Path:
        prefix = _from_conda_forge(scratch / "env", "--no-deps", "--no-pyc", "tensorflow=1.10.0")
        package = next(prefix.glob("lib/python*/site-packages/tensorflow"))
        not_source = shutil.ignore_patterns("*.so", "*.pyc", "include")
        shutil.copytree(package, scratch / "tree/tensorflow", ignore=not_source)
        return scratch / "tree"

    return _cached("tensorflow", make)


def python_docs() -> Path:
    tree = _docs_from_debian("python3.11-doc", "usr/share/doc/python3.*[0-9]/html/_sources")
    # The package has only the pages, and this is what marks them as a Sphinx site.
    (tree / "conf.py").write_text('root_doc = "contents"\n')
    return tree


def rust_docs() -> Path:
    return _docs_from_debian("rust-src", "usr/src/rustc-*/src/doc")


def rustc() -> Path:
    def make(scratch: Path) -> Path:
        _unpack_from_debian("rust-src", scratch)
        return next(scratch.glob("usr/src/rustc-*"))

    return _cached("rustc", make)


def node_docs() -> Path:
    return _docs_from_debian("nodejs-doc", "usr/share/doc/nodejs/api")


def notebooks() -> Path:
    package = "python-statsmodels-doc"
    return _docs_from_debian(package, f"usr/share/doc/{package}/examples")


def _from_npm(package: str, version: str) -> Path:
    def make(scratch: Path) -> Path:
        _call("npm", "pack", "--silent", f"{package}@{version}", cwd=scratch)
        _call("tar", "-xf", next(scratch.glob("*.tgz")), cwd=scratch)
        return scratch / "package"

    return _cached(f"{package.replace('/', '-')}-{version}", make)


def typescript() -> Path:
    return _from_npm("typescript", "5.9.3")


def rxjs() -> Path:
    return _from_npm("rxjs", "7.8.1") / "src"


def eslint() -> Path:
    return _from_npm("eslint", "8.57.0") / "lib"


def monaco() -> Path:
    return _from_npm("monaco-editor", "0.52.2") / "esm"


def fluent_ui() -> Path:
    return _from_npm("@fluentui/react", "8.122.0")


def ansible() -> Path:
    return _docs_from_debian("ansible", "usr/lib/python3/dist-packages")


def stb() -> Path:
    """Each of these headers is a whole library, so it is named as the C file that it is."""
    def make(scratch: Path) -> Path:
        _unpack_from_debian("libstb-dev", scratch)
        tree = scratch / "usr/include/stb"
        for header in list(tree.glob("*.h")):
            header.rename(header.with_suffix(".c"))
        return tree

    return _cached("stb", make)


def googletest() -> Path:
    return _docs_from_debian("googletest", "usr/src/googletest")


def regex_syntax() -> Path:
    return _docs_from_debian("librust-regex-syntax-dev", "usr/share/cargo/registry/*/src")


def ttf_parser() -> Path:
    return _docs_from_debian("librust-ttf-parser-dev", "usr/share/cargo/registry/*/src")


def python_package(package: str, name: str) -> Path:
    return _docs_from_debian(package, f"usr/lib/python3/dist-packages/{name}")


def _from_jdk(name: str, module: str, package: str) -> Path:
    def make(scratch: Path) -> Path:
        _unpack_from_debian("openjdk-17-source", scratch)
        with zipfile.ZipFile(next(scratch.glob("usr/lib/jvm/openjdk-*/lib/src.zip"))) as archive:
            archive.extractall(scratch, [x for x in archive.namelist()
                                         if x.rpartition("/")[0] == f"{module}/{package}"])
        return scratch / module

    return _cached(name, make)


def jdk() -> Path:
    def make(scratch: Path) -> Path:
        _unpack_from_debian("openjdk-17-source", scratch)
        with zipfile.ZipFile(next(scratch.glob("usr/lib/jvm/openjdk-*/lib/src.zip"))) as archive:
            archive.extractall(scratch / "tree")
        return scratch / "tree"

    return _cached("jdk", make)


def java_util() -> Path:
    return _from_jdk("java-util", "java.base", "java/util")


def java_classfile() -> Path:
    return _from_jdk("java-classfile", "jdk.jdeps", "com/sun/tools/classfile")


def jline() -> Path:
    def make(scratch: Path) -> Path:
        shutil.copytree(jdk() / "jdk.internal.le/jdk", scratch / "tree/jdk")
        return scratch / "tree"

    return _cached("jline", make)


def go_root() -> Path:
    return Path(peer("go", "go-nocgo")).resolve().parents[1]


def released() -> Path:
    """The released rewright, built from this checkout's history."""
    def make(scratch: Path) -> Path:
        _call("git", "archive", "-o", scratch / "source.tar", RELEASED_COMMIT,
              cwd=Path(__file__).resolve().parents[2])
        _call("tar", "-xf", "source.tar", cwd=scratch)
        _call(scratch / "dev", "build")
        return scratch / "build/rewright"

    return _cached(f"rewright-{RELEASED_COMMIT}", make)


def peer(program: str, package: str) -> str:
    prefix = CACHE / package
    if not (prefix / "bin" / program).exists():
        _from_conda_forge(prefix, package)
    return str(prefix / "bin" / program)


def ripgrep() -> str:
    try:
        return peer("rg", "ripgrep")
    except Unavailable as reason:
        print(f"using the system's ripgrep, not a current one: {reason}", file=sys.stderr)
        return "rg"


def docusaurus() -> Path:
    """A `node_modules` folder."""
    def make(scratch: Path) -> Path:
        (scratch / "site").mkdir()
        packages = [f"@docusaurus/{x}@3.9.2"
                    for x in ("core", "preset-classic", "plugin-client-redirects", "faster")]
        _call("npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", scratch / "site",
              *packages, "react@19", "react-dom@19", "@mdx-js/react@3")
        return scratch / "site"

    return _cached("docusaurus-3.9.2", make) / "node_modules"
