"""Hidden Markov models: a chain of hidden states, each of which emits an observation."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import baum_welch, checks, em, hmm_emissions, hmm_estimates, progress, symbols, trellis
from .categorical import frequencies
from .checks import Array, Seed
from .symbols import Alphabet
from .trellis import arguments


class HMM:
    """λ = (A, B, π): `start` (K,), `transitions` (K, K), and `emissions`, one density a state.

    States count from 0. `end` lists the states in which a path must end, if that is required; it is
    kept as a bool (K,). A sequence is a string, a list of symbols, or features (T, d) or (T,).

    A model from `fit` or `train` has `history`, the log-likelihood at the start and after each
    iteration; `steps`, the models; and `converged`, which is False if the iterations ran out.
    """

    def __init__(
        self,
        start: ArrayLike,
        transitions: ArrayLike,
        emissions: Sequence[Any],
        end: ArrayLike | None = None,
    ) -> None:
        self.start, self.transitions = map(checks.frozen, arguments.chain(start, transitions))
        self.emissions = tuple(emissions) if isinstance(emissions, Iterable) else (emissions,)
        if len(self.emissions) != len(self.start):
            raise ValueError(f"{len(self.start)} states, but {len(self.emissions)} emissions")
        self.alphabet = hmm_emissions.alphabet_of(self.emissions)
        self.end = checks.frozen(arguments.end_states(end, len(self.start)))
        self.history, self.converged = checks.frozen([]), False
        self._steps: tuple[baum_welch.Parameters, ...] = ()

    def __repr__(self) -> str:
        return f"<HMM with {len(self.start)} states, {type(self.emissions[0]).__name__} emissions>"

    def log_pdf(self, sequences: Iterable) -> Array:
        """ln P(x) of each sequence, (N,), summed over all paths; -inf if it is impossible."""
        return trellis.log_likelihood(*self._problem(sequences))

    def log_emissions(self, sequence: ArrayLike) -> Array:
        """ln b_j(x_t), (T, K): the `log_likelihoods` that the functions of `trellis` take."""
        log_b = self._problem([sequence])[2]
        return log_b.table[log_b.codes] if isinstance(log_b, trellis.Lookup) else log_b

    def forward(self, sequence: ArrayLike) -> Array:
        """ln α_t(j) = ln P(x_1..x_t, state j at step t), (T, K)."""
        return trellis.forward(*self._problem([sequence])[:3])

    def backward(self, sequence: ArrayLike) -> Array:
        """ln β_t(i) = ln P(x_(t+1)..x_T, an allowed end | state i at step t), (T, K)."""
        return trellis.backward(*self._problem([sequence])[:4])

    def viterbi(self, sequence: ArrayLike) -> trellis.BestPath:
        """The most probable path: its `states` (T,) and `log_prob`, ln P(path, sequence)."""
        return self.viterbi_all([sequence])[0]

    def viterbi_all(self, sequences: Iterable) -> list[trellis.BestPath]:
        """`viterbi` for each of many sequences, much faster than one at a time."""
        problem, taken_out = self._decoding(sequences)
        paths = trellis.viterbi_all(*problem)
        for n in np.flatnonzero(taken_out):
            paths[n] = paths[n]._replace(log_prob=paths[n].log_prob + float(taken_out[n]))
        return paths

    def viterbi_table(self, sequence: ArrayLike) -> trellis.ViterbiTable:
        """Viterbi's `scores` ln δ_t(j) and pointers `back`, both (T, K); -1 means no pointer."""
        return trellis.viterbi_table(*self._problem([sequence])[:3])

    def posterior(self, sequence: ArrayLike) -> Array:
        """γ_t(i) = P(state i at step t | the whole sequence), (T, K)."""
        return self.posterior_all([sequence])[0]

    def posterior_all(self, sequences: Iterable) -> list[Array]:
        """`posterior` for each of many sequences, much faster than one at a time."""
        problem, _ = self._decoding(sequences)
        return trellis.split(trellis.posterior(*problem), problem[-1])

    def expected_counts(self, sequences: Iterable) -> trellis.Expected:
        """The E step of Baum-Welch: the expected numbers of `starts` and `transitions`."""
        problem, taken_out = self._decoding(sequences)
        counts = trellis.expected_counts(*problem)
        return counts._replace(log_likelihood=counts.log_likelihood + taken_out)

    def sample_paths(self, sequence: ArrayLike, n: int, seed: Seed = 0) -> Array:
        """`n` independent paths from P(path | sequence), (n, T)."""
        return trellis.sample_paths(*self._decoding([sequence])[0], n=n, seed=seed)

    def sample(self, n: int, seed: Seed = 0, *, length: int = 100) -> list[Any]:
        """`n` sequences of `length` steps."""
        return self.sample_with_paths(n, seed, length=length)[0]

    def sample_with_paths(self, n: int, seed: Seed = 0, *, length: int = 100) -> tuple[list, Array]:
        """`n` sequences, and the hidden paths (n, length) behind them, which respect `end`."""
        rng, nothing = np.random.default_rng(seed), np.zeros(len(self.start))
        no_evidence = np.tile(nothing, (checks.count(length, "length"), 1))
        if checks.count(n, "n", minimum=0) == 0:
            return [], np.empty((0, length), np.intp)
        chain = self.start, self.transitions, no_evidence, self.end
        paths = trellis.sample_paths(*chain, n=n, seed=rng)
        sequences = trellis.split(
            hmm_emissions.draw(self.emissions, paths.ravel(), rng), [length] * n
        )
        if self.alphabet is not None:
            sequences = [symbols.decode(codes, self.alphabet) for codes in sequences]
        return sequences, paths

    @classmethod
    def from_paths(
        cls,
        sequences: Iterable,
        paths: Iterable,
        n_states: int | None = None,
        *,
        alphabet: Alphabet | None = None,
        covariance: str = "diag",
        pseudocount: float = 0.0,
        emission_pseudocount: float = 0.0,
    ) -> Self:
        """Train by counting, on `sequences` whose hidden `paths` are known.

        `pseudocount` is added to every start and transition, and `emission_pseudocount` to every
        symbol in every state. `alphabet` and `covariance` are as in `fit`.
        """
        data, alphabet = hmm_emissions.read_new(sequences, alphabet)
        states = hmm_estimates.read_paths(paths, data.lengths)
        least = int(states.max()) + 1
        n_states = checks.count(least if n_states is None else n_states, "n_states", least)
        checks.non_negative(emission_pseudocount, "emission_pseudocount", ndim=0)
        rules = baum_welch.rules_for(data.values, emission_pseudocount, covariance)
        starts, moves = hmm_estimates.count_moves(states, data.lengths, n_states)
        emissions = hmm_estimates.emissions_along(states, n_states, data, alphabet, rules)
        return cls(frequencies(starts, pseudocount), frequencies(moves, pseudocount), emissions)

    @classmethod
    def fit(
        cls,
        sequences: Iterable,
        n_states: int,
        topology: str = "left-right",
        covariance: str = "diag",
        *,
        n_components: int = 1,
        alphabet: Alphabet | None = None,
        end: ArrayLike | None = None,
        pseudocount: float = 0.0,
        restarts: int = 1,
        seed: Seed = 0,
        max_iter: int = 100,
        tol: float = 1e-4,
    ) -> Self:
        """Learn a model from unlabelled `sequences` by Baum-Welch; see `train`.

        `topology` is "left-right", "skip" or "full". The first two start from equal segments of
        each sequence, the last at random; the best of `restarts` runs is kept. Text (DNA, unless
        `alphabet` is given) and flat lists of whole numbers from 0 up get discrete emissions. Other
        data gets a Gaussian a state, or a mixture of `n_components`, with "diag", "full" or
        "spherical" `covariance`. The best run is the most likely of those whose variances end above
        the floor, or of all if none does.
        """
        data, alphabet = hmm_emissions.read_new(sequences, alphabet)
        if checks.count(n_components, "n_components") > 1 and alphabet is not None:
            raise ValueError("n_components is for features, but these sequences hold symbols")
        rules = baum_welch.rules_for(data.values, pseudocount, covariance)
        ends = arguments.end_states(end, checks.count(n_states, "n_states"))
        design = data, n_states, topology, alphabet, n_components, rules
        rng, runs = np.random.default_rng(seed), []
        for _ in progress.track(range(checks.count(restarts, "restarts")), "Restarts"):
            first = hmm_estimates.first_guess(*design, rng)
            runs.append(baum_welch.run(first, data, ends, rules, max_iter, tol))
        return cls._from_run(em.best(runs, rules.collapsed, len(data.values)), ends)

    def train(
        self,
        sequences: Iterable,
        *,
        covariance: str | None = None,
        pseudocount: float = 0.0,
        max_iter: int = 100,
        tol: float = 1e-4,
    ) -> Self:
        """A new model: the result of Baum-Welch on `sequences`, starting from this one.

        It stops when the log-likelihood per step gains less than `tol`. A probability of 0 stays 0.
        A `pseudocount` r is added to all other counts, and `history` then includes r Σ ln p, summed
        over those probabilities. `covariance` is by default "diag" if this model's are diagonal,
        and "full" if not. No variance falls below a millionth of the data's, unless it began there.
        """
        data = hmm_emissions.read(sequences, self.alphabet)
        rules = baum_welch.rules_for(data.values, pseudocount, covariance, self.emissions)
        first = baum_welch.Parameters(self.start, self.transitions, self.emissions)
        return self._from_run(baum_welch.run(first, data, self.end, rules, max_iter, tol), self.end)

    @cached_property
    def steps(self) -> tuple[Self, ...]:
        """The models that training passed through, one for each entry of `history`."""
        return tuple(type(self)(*parameters, self.end) for parameters in self._steps)

    @classmethod
    def _from_run(cls, run: em.Run[baum_welch.Parameters], end: Array) -> Self:
        model = cls(*run.models[-1], end)
        model.history, model.converged, model._steps = run.history, run.converged, run.models
        return model

    def _problem(self, sequences: Iterable) -> tuple[Array, Array, Any, Array, Array]:
        """The arguments of the trellis functions."""
        data = hmm_emissions.read(sequences, self.alphabet)
        log_b = hmm_emissions.log_likelihoods(self.emissions, data)
        return self.start, self.transitions, log_b, self.end, data.lengths

    def _decoding(self, sequences: Iterable) -> tuple[tuple, Array]:
        """`_problem` for telling the states apart, and what each ln P (N,) then lacks."""
        data = hmm_emissions.read(sequences, self.alphabet)
        log_b, taken_out = hmm_emissions.for_decoding(
            self.start, self.transitions, self.emissions, self.end, data
        )
        return (self.start, self.transitions, log_b, self.end, data.lengths), taken_out
