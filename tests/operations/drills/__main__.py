"""python -m tests.operations.drills [--short] [--tables 100]"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.operations import drills
from tests.operations.drills.run import run_drills

parser = argparse.ArgumentParser(prog=f"python -m {drills.__name__}", description=drills.__doc__)
parser.add_argument("--short", action="store_true", help="faults last seconds, and no match is played out")
parser.add_argument("--tables", type=int, default=100, help="matches in progress at once")
asked = parser.parse_args()
with TemporaryDirectory() as folder:
    report = run_drills(Path(folder), asked.tables, asked.short)
print(json.dumps(report, indent=2))
sys.exit(1 if report["failures"] else 0)
