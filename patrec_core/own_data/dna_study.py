"""The CpG scan and the gene finder, run on the records of a FASTA file."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from .. import datasets, progress
from ..checks import Array
from ..cpg import CpgScan, RunningOdds, intervals
from ..datasets.fasta import read_fasta
from ..datasets.files import quoted
from ..gene_finder import GeneFinder
from ..genes import encode_gene
from ..symbols import AMBIGUOUS_BASES, DNA
from .source import Source, locate

METHODS = {"CpG islands": "genome.fa.gz", "Exons of one gene": "genes.fa.gz"}  # with an example
MAX_OFFERED = 1000
MAX_GENE = 200_000
STRIPS = 600  # about one a pixel
_FOREIGN = re.compile(f"[^{DNA}{AMBIGUOUS_BASES}{(DNA + AMBIGUOUS_BASES).lower()}]")


@dataclass(frozen=True)
class Record:
    """The record `name` of a file, among the `options`. `problem` says why a file is unread."""

    source: Source | None
    name: str
    options: tuple[str, ...]
    problem: str = ""

    @property
    def picks(self) -> dict[str, tuple[list[str], list[str]]]:
        """The names on offer, and the one chosen."""
        return {"record": (list(self.options), [self.name] if self.options else [])}

    @property
    def records(self) -> dict[str, str]:
        """All records of the file."""
        if self.source is None:
            raise ValueError(self.problem)
        return _records(self.source)

    def code(self, *lines: str) -> str:
        """A script that reads this record as `sequence`, and then runs `lines`."""
        assert self.source is not None
        reading = f"sequence = pr.read_fasta({self.source.expression})[{self.name!r}]"
        return "\n".join(["import patrec_core as pr", "", reading, *lines])

    def bed(self, found: dict[str, Array]) -> str:
        """Stretches (n, 2) by record, as BED: name, start (from 0) and end (excluded)."""
        short = {name: name.split()[0] for name in self.records}
        if len(set(short.values())) < len(short):  # then first words do not tell records apart
            short = {name: "_".join(name.split()) for name in self.records}
        rows = ((short[name], *ends) for name in found for ends in found[name].tolist())
        return "".join(f"{name}\t{start}\t{end}\n" for name, start, end in rows)


@lru_cache(maxsize=1)
def _records(source: Source) -> dict[str, str]:
    return read_fasta(source.path)


def choose_record(path: str, method: str, chosen: list[str]) -> Record:
    """The `chosen` record if the file has it, or else the first. Never raises.

    An empty `path` stands for bundled DNA that suits the method, one of `METHODS`.
    """
    try:
        source = locate(path, METHODS[method])
        names = list(_records(source))
    except ValueError as error:
        return Record(None, "", (), str(error))
    if not path.strip() and METHODS[method] == "genes.fa.gz":
        names = names[1::2]  # the others train the gene finder
    options = tuple(names[:MAX_OFFERED])
    return Record(source, chosen[0] if chosen and chosen[0] in options else options[0], options)


def _dna(record: Record, name: str) -> str:
    sequence = record.records[name]
    if wrong := _FOREIGN.search(sequence):
        raise ValueError(
            f"The record {quoted(name)} is not DNA: letter {wrong.end():,} is {quoted(wrong[0])}."
        )
    return sequence


def _coverage(stretches: Array, length: int) -> Array:
    """Stretches (n, 2) to draw: widened to whole strips, so that none is too thin to see."""
    strips = min(STRIPS, length)
    edges = stretches * float(strips) / length
    change = np.zeros(strips + 1)
    np.add.at(change, np.floor(edges[:, 0]).astype(np.intp), 1)
    np.add.at(change, np.ceil(edges[:, 1]).astype(np.intp), -1)
    return intervals(change.cumsum() > 0) * (length / strips)


@dataclass(frozen=True, eq=False)
class DnaStudy:
    """The stretches `found` (n, 2) in a record of `length` bases, and `code` to find them."""

    record: Record
    length: int
    found: Array
    code: str

    @property
    def boxes(self) -> Array:
        """`found`, thinned and widened for drawing, (n, 2)."""
        return _coverage(self.found, self.length)

    @property
    def readouts(self) -> dict[str, str]:
        """The results in numbers, formatted."""
        return {
            "Records": f"{len(self.record.records):,}",
            "Bases in this record": f"{self.length:,}",
            "Stretches found": f"{len(self.found):,}",
            "Share covered": f"{np.diff(self.found).sum() / self.length:.1%}",
        }


@lru_cache(maxsize=1)
def _odds(record: Record, name: str) -> RunningOdds:
    return RunningOdds(_dna(record, name))


def _scan(record: Record, name: str, window: int) -> CpgScan:
    return _odds(record, name).scan(window, step=max(window // 10, 1))


_kept_scan = lru_cache(maxsize=1)(_scan)


def _islands(scan: CpgScan, threshold: float, min_length: int) -> Array:
    return scan.islands(threshold * scan.window, min_length)


def find_islands(record: Record, window: int, threshold: float, min_length: int = 1) -> DnaStudy:
    """The stretches of `min_length` or more whose windows reach `threshold` bits a base."""
    scan = _kept_scan(record, record.name, window)
    code = record.code(
        f"scan = pr.scan_cpg(sequence, window={window}, step={scan.step})",
        f"found = scan.islands(threshold={threshold} * scan.window, min_length={min_length})",
        "print(found)",
    )
    found = _islands(scan, threshold, min_length)
    return DnaStudy(record, len(record.records[record.name]), found, code)


def score_range(record: Record, window: int) -> tuple[Array, Array, Array]:
    """Positions along a record, with the lowest and highest score near each, in bits a base."""
    scan = _kept_scan(record, record.name, window)
    first = np.unique(np.linspace(0, len(scan.scores) - 1, STRIPS).astype(np.intp))
    scores = scan.scores / scan.window
    middles = first * scan.step + scan.window / 2
    return middles, np.minimum.reduceat(scores, first), np.maximum.reduceat(scores, first)


def islands_bed(record: Record, window: int, threshold: float, min_length: int = 1) -> str:
    """The islands of every record in the file, as BED."""
    names = progress.track(record.records, "Scanning the records")
    found = {name: _islands(_scan(record, name, window), threshold, min_length) for name in names}
    return record.bed(found)


@cache
def _gene_finder() -> GeneFinder:
    return GeneFinder.fit(list(datasets.genes().values())[::2])


@lru_cache(maxsize=1)
def find_exons(record: Record) -> DnaStudy:
    """The best path's exons in a record that holds one gene, from start codon to stop codon."""
    sequence, name = _dna(record, record.name), quoted(record.name)
    if not 6 <= len(sequence) <= MAX_GENE:
        raise ValueError(
            f"The gene finder takes one gene of 6 to {MAX_GENE:,} bases, "
            f"but {name} has {len(sequence):,}."
        )
    try:
        encode_gene(sequence, name)
    except ValueError:
        raise ValueError(
            "The gene finder needs one gene, from its start codon (ATG) to its stop codon (TAA, "
            f"TAG or TGA), but {name} runs from {quoted(sequence[:3])} "
            f"to {quoted(sequence[-3:])}."
        ) from None
    try:
        exons = intervals(_gene_finder().exons(sequence, threshold=None))
    except ValueError:
        raise ValueError(f"No exons and introns divide {name} into whole codons.") from None
    code = record.code(
        "finder = pr.GeneFinder.fit(list(pr.datasets.genes().values())[::2])",
        "found = pr.intervals(finder.exons(sequence, threshold=None))",
        "print(found)",
    )
    return DnaStudy(record, len(sequence), exons, code)
