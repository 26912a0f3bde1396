"""Prints the speed table. `python run.py bench roc hmm` runs only those groups of rows."""

import importlib
import os
import platform
import sys
from pathlib import Path

import sklearn

from .measuring import compare

os.environ["PATREC_PROGRESS"] = "0"
# The fastest settings of scikit-learn, which hmmlearn shares.
sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
groups = [file.stem.removeprefix("rows_") for file in sorted(Path(__file__).parent.glob("rows_*"))]
if not set(sys.argv[1:]) <= set(groups):
    sys.exit(f"The groups are: {', '.join(groups)}")

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| Work | Peer | Ours | Peer's | Ratio | Target | Peak MB, ours / peer's |\n|" + "---|" * 7)
for group in sys.argv[1:] or groups:
    module = importlib.import_module(f"benchmarks.rows_{group}")
    for row in module.rows() if hasattr(module, "rows") else map(compare, module.comparisons()):
        print(row, flush=True)
