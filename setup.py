"""The compiled modules; all else is in pyproject.toml."""

import os
import platform
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

FLAGS = [] if "-O" in os.environ.get("CFLAGS", "") else ["-O3"]
FLAGS += ["-g0", "-Wno-maybe-uninitialized"] + (
    ["-mpopcnt"] if platform.machine() == "x86_64" else []
)
# gcc would add a network's rows two at a time, but then without vector instructions.
FLAGS += ["--param=unroll-jam-max-unroll=0"]

# These two are plain Python. Compiled, they replay a game in half the time.
RULES = ["service/easthaven/rules/table.py", "service/easthaven/rules/moves.py"]

setup(
    options={"build_ext": {"parallel": 2}},
    ext_modules=cythonize(
        [
            Extension(
                os.path.splitext(source)[0].removeprefix("service/").replace("/", "."),
                [source],
                extra_compile_args=FLAGS,
            )
            for source in [*RULES, *sorted(glob("service/easthaven/**/*.pyx", recursive=True))]
        ],
        include_path=["service"],
        compiler_directives={
            "language_level": 3,
            "cdivision": True,
            "auto_pickle": False,
            "annotation_typing": False,
        },
    ),
)
