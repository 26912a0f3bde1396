"""Baum-Welch: EM for hidden Markov models. `trellis.expected_counts` is its E step."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from . import checks, em, hmm_diagonal, hmm_emissions, symbols, trellis
from .categorical import Categorical
from .checks import Array
from .covariance import collapsed, variance_floor
from .gaussian import Gaussian
from .hmm_emissions import Observations
from .mixture import GaussianMixture
from .mixture_steps import NEGLIGIBLE
from .trellis import inference, sums
from .trellis.batch import Batch


class Parameters(NamedTuple):
    """λ: `start` (K,), `transitions` (K, K) and K `emissions`."""

    start: Array
    transitions: Array
    emissions: Sequence[Any]


class Rules(NamedTuple):
    """What holds the M step back: a `pseudocount`, and a form and `floor` (d,) for covariances."""

    pseudocount: float
    covariance: str
    floor: Array

    def collapsed(self, model: Parameters) -> bool:
        """Whether some Gaussian of `model` has shrunk to the floor."""
        gaussians = hmm_emissions.gaussians_in(model.emissions) if self.floor.size else []
        return any(collapsed(gaussian.cov, self.floor) for gaussian in gaussians)


def run(
    first: Parameters, data: Observations, end: Array, rules: Rules, max_iter: int, tol: float
) -> em.Run[Parameters]:
    """Alternate the E and M steps, starting from the model `first`."""
    log_b = hmm_emissions.log_likelihoods(first.emissions, data)
    batch = Batch(first.start, first.transitions, log_b, end, data.lengths)  # laid out only once

    def loaded(model: Parameters) -> Batch:
        if model is not first:
            log_b = hmm_emissions.log_likelihoods(model.emissions, data)
            table = log_b.table if isinstance(log_b, trellis.Lookup) else log_b
            batch.load(model.start, model.transitions, table)
        return batch

    def expect(model: Parameters) -> tuple[float, trellis.Expected]:
        counts = inference.expect(loaded(model))
        return counts.log_likelihood.sum() + _log_prior(model, rules.pseudocount), counts

    def score(model: Parameters) -> float:
        log_likelihoods = sums.over_paths(loaded(model)).log_probs()
        return log_likelihoods.sum() + _log_prior(model, rules.pseudocount)

    m_step = partial(maximise, data=data, rules=rules)
    return em.iterate(first, expect, m_step, len(data.values), max_iter, tol, score)


def maximise(
    old: Parameters, counts: trellis.Expected, data: Observations, rules: Rules
) -> Parameters:
    """The M step: estimate as from labelled paths, with expected counts for the true ones."""
    return Parameters(
        recount(old.start, counts.starts, rules.pseudocount),
        recount(old.transitions, counts.transitions, rules.pseudocount),
        refit_all(old.emissions, data, counts.posterior, rules),
    )


def recount(old: Array, counts: Array, pseudocount: float) -> Array:
    """Rows of `counts` as probabilities. Zeros of `old` stay 0, and rows with no counts stay."""
    counts = np.where(old > 0, counts + pseudocount, 0.0)
    totals = counts.sum(axis=-1, keepdims=True)
    return np.divide(counts, totals, out=old.copy(), where=totals > 0)


def refit_all(old: Sequence[Any], data: Observations, gamma: Array, rules: Rules) -> Sequence[Any]:
    """`refit` for every state, with γ (T, K). Diagonal Gaussians can be done all at once."""
    diagonal = rules.covariance == "diag" and hmm_diagonal.suits(old, data.values)
    if diagonal and (new := data.powers.fit(gamma, rules.floor)):
        return new
    return [refit(density, data.values, weights, rules) for density, weights in zip(old, gamma.T)]


def refit(old: Any, values: Array, gamma: Array, rules: Rules) -> Any:
    """One state's new density, from all observations, weighted by the state's posterior γ (T,)."""
    if isinstance(old, Categorical):
        counts = symbols.tally(values, len(old.probabilities), gamma)
        return Categorical(recount(old.probabilities, counts, rules.pseudocount), old.alphabet)
    if gamma.sum() < NEGLIGIBLE:  # the state is never visited, so it learns nothing
        return old
    if isinstance(old, GaussianMixture):
        return old.refit(values, gamma, rules.covariance, rules.floor)
    return Gaussian.fit_component(values, gamma, rules.covariance, rules.floor)


def rules_for(
    values: Array, pseudocount: float, covariance: str | None, emissions: Sequence[Any] = ()
) -> Rules:
    """Checked rules for `values`, which the starting `emissions`, if there are any, also meet."""
    pseudocount = float(checks.non_negative(pseudocount, "pseudocount", ndim=0))
    if values.ndim == 1:
        return Rules(pseudocount, "", np.empty(0))
    gaussians = hmm_emissions.gaussians_in(emissions)
    diagonal = all(np.count_nonzero(g.cov) == len(g.cov) for g in gaussians)
    if covariance is None:
        covariance = "diag" if diagonal else "full"
    floor = variance_floor(values, covariance)
    spherical = diagonal and all(np.ptp(g.cov.diagonal()) == 0 for g in gaussians)
    if not {"full": True, "diag": diagonal, "spherical": spherical}[covariance]:
        raise ValueError(  # the first iteration would lower the likelihood
            f"covariance is {covariance!r}, but the model that training starts from is not"
        )
    for gaussian in gaussians:  # a floor above the start could make the likelihood fall
        if len(gaussian.mean) == len(floor):
            floor = floor / max(np.linalg.norm(gaussian.whitener * np.sqrt(floor), 2) ** 2, 1)
    return Rules(pseudocount, covariance, floor)


def _log_prior(model: Parameters, pseudocount: float) -> float:
    """r Σ ln p over the model's tables. With pseudocount r, EM climbs this plus the likelihood."""
    if not pseudocount:
        return 0.0
    tables = [model.start, model.transitions]
    tables += [e.probabilities for e in model.emissions if isinstance(e, Categorical)]
    return pseudocount * sum(np.log(table[table > 0]).sum() for table in tables)
