import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from hjtools.core.layers import ROOT as ROOT_HEAD
from hjtools.io import formats
from hjtools.io.source import Source

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "data-samples"
GENJI = (SAMPLES / "genji.txt").read_text("utf-8")
GOLD = (SAMPLES / "gold.conllu").read_text("utf-8")
MODERN = "新しい図書館が駅の近くに完成した。\n田中さんは昨日、友達と映画について話し合っている。\n"


def environment(**extra):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, **extra}


def shell(command, stdin=b"", cwd=None, **extra):
    """Run a real pipe. It has no pipefail, as users' shells have none."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    result = subprocess.run(
        ["bash", "-c", command], input=data, capture_output=True, cwd=cwd, env=environment(**extra)
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


def run(command, stdin=b"", cwd=None, **extra):
    """The output of a pipe that must succeed in silence."""
    result = shell(f"set -o pipefail; {command}", stdin, cwd, **extra)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def failure(command, stdin=b"", status=1, cwd=None):
    """The one line on stderr of a command that must fail."""
    result = shell(command, stdin, cwd)
    assert result.returncode == status, result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def parse(text, name=None):
    return list(formats.parse(Source.of(text.split("\n"), "test"), name))


def write(sentences, name="conllu"):
    return "".join(formats.WRITERS[name](sentences))


def forms(sentences):
    return [word.form for sentence in sentences for word in sentence.words]


def conllu(*rows):
    """A sentence from rows of `form xpos head deprel misc`, of which the later may be left out."""
    lines = []
    for i, row in enumerate(rows, 1):
        form, xpos, head, deprel, misc = [*row.split(), *"____"][:5]
        lines.append("\t".join([str(i), form, form, "_", xpos, "_", head, deprel, "_", misc]))
    return "\n".join([*lines, "\n"])


def is_tree(heads):
    """By the definition: one root, which every word reaches."""
    roots = [i for i, head in enumerate(heads) if head == ROOT_HEAD]
    return len(roots) == 1 and all(roots[0] in ancestors(heads, i) for i in range(len(heads)))


def ancestors(heads, word):
    path = [word]
    for _ in heads:
        path += [heads[path[-1]]] if path[-1] != ROOT_HEAD else []
    return path


def projective_trees(length):
    for heads in product(range(ROOT_HEAD, length), repeat=length):
        if is_tree(heads) and all(
            head in ancestors(heads, between)
            for word, head in enumerate(heads)
            if head != ROOT_HEAD
            for between in range(min(word, head), max(word, head))
        ):
            yield list(heads)
