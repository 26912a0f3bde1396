"""Generated files read back as written; damaged ones give a sound result or a ValueError."""

import csv
import gzip
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import patrec_core as pr

pytestmark = pytest.mark.filterwarnings("ignore:Rows skipped")
numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9999, 9999).map(float)
labels = st.text("ab良恶 ,;\t\"'\n=", max_size=6).map(lambda inner: f"x{inner}x")
# A quote before spaces and a delimiter reads as a closing quote with stray spaces.
labels = labels.filter(lambda label: '" ' not in label)
records = st.lists(st.tuples(numbers | st.none(), numbers, labels), max_size=8)
FIRST = (0.5, 1.0, "first")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "file"


def as_text(rows, delimiter=",", mark="."):
    out = io.StringIO()
    cells = [[str(v).replace(".", mark) if isinstance(v, float) else v for v in r] for r in rows]
    csv.writer(out, delimiter=delimiter).writerows([["a", "b", "类别"], *cells])
    return out.getvalue()


def as_workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in ["a", "b", "类别"], *rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@settings(max_examples=60)
@given(
    records,
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "A title\r\n\r\n"]),
)
def test_text_tables_read_back(path, rows, delimiter, mark, encoding, title):
    rows = [FIRST, *rows]
    path.write_bytes((title + as_text(rows, delimiter, mark)).encode(encoding))
    table, complete = pr.read_table(path), [row for row in rows if None not in row]
    assert list(table) == ["a", "b", "类别"] and list(zip(*table.values())) == complete
    assert len(table.skipped) == len(rows) - len(complete)


@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.integers(-(10**7), 10**7).map(lambda k: k / 1000)] * 2, labels)))
def test_workbooks_read_back(path, rows):
    path.write_bytes(as_workbook([FIRST, *rows]))
    assert list(zip(*pr.read_table(path).values())) == [FIRST, *rows]


@settings(max_examples=60)
@given(
    st.dictionaries(
        st.from_regex(r"[a-z|]{1,5}", fullmatch=True), st.text("ACGTNacgt", min_size=1)
    ),
    st.integers(1, 70),
    st.sampled_from(["\n", "\r\n", "\n\n", " \r"]),
)
def test_fasta_reads_back(path, sequences, width, end):
    sequences["first one"], lines = "A", []
    for name, bases in sequences.items():
        lines += [">" + name, *(bases[i : i + width] for i in range(0, len(bases), width))]
    path.write_bytes(end.join(lines).encode())
    assert pr.read_fasta(path) == sequences


ROWS = [FIRST, (2.25, -3.0, "良"), (None, 1e9, "x,y"), (7.0, 8.0, "z")]
TEXTS = [as_text(ROWS), as_text(ROWS, ";", ","), ">a\nACGT\nac\n>b\nGG\n"]
SOUND = [text.encode(encoding) for text in TEXTS for encoding in ("utf-8", "utf-16", "gbk")]
SOUND += [gzip.compress(SOUND[0], mtime=0), as_workbook(ROWS)]
junk = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b";", b">", b"nan", b"inf"])


@settings(max_examples=400)
@given(
    st.sampled_from(range(len(SOUND))),
    st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 30), junk), min_size=1, max_size=3),
)
def test_damaged_files(path, which, cuts):
    content = SOUND[which]
    for place, length, insert in cuts:
        place %= len(content) + 1
        content = content[:place] + insert + content[place + length :]
    path.write_bytes(content)
    for read in pr.read_table, pr.read_fasta:
        try:
            result = read(path)
        except ValueError as error:
            assert type(error) is ValueError and str(error).endswith(".")
            continue
        assert result and all(len(values) for values in result.values())
        if read is pr.read_table:
            assert {len(values) for values in result.values()} == {len(result.lines)}
            assert all(v.dtype != float or np.isfinite(v).all() for v in result.values())
