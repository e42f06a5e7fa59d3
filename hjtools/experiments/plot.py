"""Figure 2 of the paper: bunsetsu errors by part of speech and by final particle."""

from pathlib import Path

from matplotlib.figure import Figure

from hjtools.experiments.tables import ENDS_IN, HOLDS, RATE, SHARE, Errors

# In English, as in the paper, so that no Japanese font is needed.
_NAMES = {
    "名詞": "noun",
    "代名詞": "pronoun",
    "動詞": "verb",
    "形容詞": "adjective",
    "副詞": "adverb",
    "形状詞": "adjectival noun",
    "連体詞": "adnominal",
    "接続詞": "conjunction",
    "助詞": "particle",
    "感動詞": "interjection",
    "助動詞": "auxiliary",
    "接頭辞": "prefix",
    "接尾辞": "suffix",
    "補助記号": "punctuation",
    "記号": "symbol",
    "格助詞": "case-marking",
    "係助詞": "binding",
    "副助詞": "adverbial",
    "接続助詞": "conjunctive",
    "終助詞": "sentence-ending",
    "準体助詞": "nominal",
}


def plot_errors(errors: list[Errors], path: Path) -> None:
    figure = Figure(figsize=(10, 5), layout="constrained")
    titles = {
        HOLDS: "Bunsetsu that hold this part of speech",
        ENDS_IN: "Bunsetsu that end in this particle",
    }
    for i, (relation, title) in enumerate(titles.items(), 1):
        axes = figure.add_subplot(1, 2, i)
        chosen = [e for e in errors if e.kind.relation == relation and e.kind.pos in _NAMES]
        places = range(len(chosen))
        axes.barh([y - 0.2 for y in places], [e.rate for e in chosen], 0.4, label=RATE)
        axes.barh([y + 0.2 for y in places], [e.share for e in chosen], 0.4, label=SHARE)
        axes.set_yticks(places, [_NAMES[e.kind.pos] for e in chosen])
        axes.invert_yaxis()
        axes.set(title=title, xlabel="%")
        axes.legend()
    figure.savefig(path)
