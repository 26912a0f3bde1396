"""The loop of expectation-maximisation, which trains both mixtures and hidden Markov models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from . import checks, progress
from .checks import Array

Model = TypeVar("Model")
Expected = TypeVar("Expected")


@dataclass(frozen=True)
class Run(Generic[Model]):
    """One run of EM: `models[i]` is the model after i iterations, `history[i]` its log-likelihood.

    `converged` is False if the run stopped because it had used up its iterations.
    """

    models: tuple[Model, ...]
    history: Array
    converged: bool


def iterate(
    start: Model,
    expect: Callable[[Model], tuple[float, Expected]],
    maximise: Callable[[Model, Expected], Model],
    n_observations: int,
    max_iter: int,
    tol: float,
    score: Callable[[Model], float] | None = None,
) -> Run[Model]:
    """Improve `start` until an iteration gains less than `tol` in log-likelihood per observation.

    `expect(model)` gives the model's log-likelihood and what it expects of the hidden variables;
    `maximise(model, expected)` gives the next model. With `tol` 0, all `max_iter` iterations run.
    `score(model)` is a quicker way to the log-likelihood alone, which is all the last one needs.
    """
    enough = float(checks.non_negative(tol, "tol", 0)) * n_observations
    log_likelihood, expected = expect(start)
    models, history, converged = [start], [log_likelihood], False
    for iteration in progress.track(range(checks.count(max_iter, "max_iter", 0)), "EM"):
        models.append(maximise(models[-1], expected))
        if score and iteration == max_iter - 1:
            log_likelihood = score(models[-1])
        else:
            log_likelihood, expected = expect(models[-1])
        history.append(log_likelihood)
        converged = bool(abs(history[-1] - history[-2]) < enough)
        if converged:
            break
    return Run(tuple(models), checks.frozen(history), converged)


def best(
    runs: Sequence[Run[Model]], collapsed: Callable[[Model], bool], n_observations: int
) -> Run[Model]:
    """The most likely run without a collapse, if there is one. Ties go to the first."""
    if len(runs) == 1:
        return runs[0]
    # A collapsed run's likelihood measures how low the floor is, not how good the fit is.
    sound = [run for run in runs if not collapsed(run.models[-1])] or runs
    top = max(run.history[-1] for run in sound) - 1e-9 * n_observations  # allow for rounding
    return next(run for run in sound if run.history[-1] >= top)
