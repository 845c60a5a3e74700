"""The compiled modules; all else is in pyproject.toml."""

import os
import subprocess
import sys
import sysconfig
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

COMPILER = os.environ.get("CC") or sysconfig.get_config_var("CC")
if not COMPILER:
    sys.exit("Easthaven is built with gcc or clang. On Windows, install it in WSL.")

FLAGS = ["-g0"] if "-O" in os.environ.get("CFLAGS", "") else ["-g0", "-O3"]
if sysconfig.get_platform().endswith("x86_64"):
    FLAGS += ["-mpopcnt"]
if "clang" not in subprocess.getoutput(f"{COMPILER} --version"):
    # gcc would add a network's rows two at a time, but then without vector instructions.
    FLAGS += ["--param=unroll-jam-max-unroll=0", "-Wno-maybe-uninitialized"]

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
