"""Inference in a hidden Markov chain, for any kind of observation.

Every function takes `start` (K,) and `transitions` (K, K), as probabilities, and `log_likelihoods`
(T, K), the logarithm of each step's observation in each state (or a `Lookup` of these). `end` lists
the states in which a path may end; by default it may end anywhere. For many sequences, put their
steps end to end and give their `lengths` (N,); results that have a row a step come back likewise.

The equations are in `recursions`, and `moves` has their arithmetic. The other modules make them
fast: `blocks`, `batch`, `sweep` and `transfer` run many pieces side by side, `sums` leaves out the
logarithms where that is safe, and `paths` follows pointers across the pieces.
"""

from . import recursions as recursions
from .arguments import Lookup as Lookup
from .inference import BestPath as BestPath
from .inference import Expected as Expected
from .inference import ViterbiTable as ViterbiTable
from .inference import backward as backward
from .inference import expected_counts as expected_counts
from .inference import forward as forward
from .inference import log_likelihood as log_likelihood
from .inference import posterior as posterior
from .inference import sample_paths as sample_paths
from .inference import split as split
from .inference import viterbi as viterbi
from .inference import viterbi_all as viterbi_all
from .inference import viterbi_table as viterbi_table
