"""A copy of the project, for the tests that install it."""

import shutil
import subprocess
from pathlib import Path

from tests.support.requirements import require

ROOT = Path(__file__).parents[2]


def commit_working_tree(folder):
    """Makes `folder` a repository of the working tree, so that a file that git ignores can't make a test pass."""

    def git(*words, cwd=folder):
        return subprocess.run([require("git"), *words], cwd=cwd, check=True, capture_output=True).stdout

    names = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).decode()
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git("init")
    git("add", ".")
    git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Test")
    return folder
