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

setup(
    options={"build_ext": {"parallel": 2}},
    ext_modules=cythonize(
        [
            Extension(
                source.removeprefix("service/").removesuffix(".pyx").replace("/", "."),
                [source],
                extra_compile_args=FLAGS,
            )
            for source in sorted(glob("service/easthaven/**/*.pyx", recursive=True))
        ],
        include_path=["service"],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
)
