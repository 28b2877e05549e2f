"""Install the libraries that have no wheel for Python 3.14. It needs a C++ compiler.

    python packaging/from_source.py [gensim] [opentimelineio]      (both, unless given)

They go into the environment of the Python that runs this.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def pip(*arguments: str | Path, **environment: str) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", *arguments]
    subprocess.run(command, env=os.environ | environment, check=True)


def gensim() -> None:
    """Its archive holds C for older Pythons. Without those files, Cython writes them anew.

    The Cython source of its Levenshtein search is missing, so that part is left out.
    """
    with TemporaryDirectory() as folder:
        pip("download", "--no-deps", "--no-binary=gensim", "--dest", folder, "gensim==4.4.0")
        shutil.unpack_archive(next(Path(folder).glob("*.tar.gz")), folder)
        root = Path(folder, "gensim-4.4.0")
        for generated in [*root.rglob("*.c"), *root.rglob("*.cpp")]:
            generated.unlink()
        for path in (root / "setup.py", root / "gensim/similarities/__init__.py"):
            kept = re.sub(r".*(fastss|levenshtein).*\n", "", path.read_text("utf-8"))
            path.write_text(kept, "utf-8")
        pip("install", root, CFLAGS="-O1", CXXFLAGS="-O0")


def opentimelineio() -> None:
    """Its build would look for any Python on the PATH. Optimising would take minutes longer."""
    settings = f"-DPYTHON_EXECUTABLE={sys.executable} -DCMAKE_CXX_FLAGS_RELEASE=-O0"
    pip("install", "opentimelineio>=0.18.1", CMAKE_ARGS=settings)


if __name__ == "__main__":
    libraries = {each.__name__: each for each in (gensim, opentimelineio)}
    if not libraries.keys() >= set(names := sys.argv[1:] or libraries):
        raise SystemExit(__doc__)
    for name in names:
        libraries[name]()
