"""What each element of TEI, OCX and HTML does to the text."""

from collections.abc import Mapping
from enum import Enum, auto

Attributes = Mapping[str, str]
"""By their names in lower case."""


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    """No sentence crosses its start or end."""
    LINE_END = auto()
    """It ends a line that it may share, as a signature at the foot does."""
    SKIPPED = auto()
    WORK = auto()
    HEADER = auto()
    """Skipped, but for its title."""
    TITLE = auto()
    RUBY = auto()
    RUBY_BASE = auto()
    RUBY_TEXT = auto()
    ALTERNATIVES = auto()
    """Only one of its children is the text."""
    NOTE = auto()
    """Perhaps one of Aozora Bunko's ［＃…］."""
    SMALL_TYPE = auto()
    SPLIT_NOTE = auto()
    """割り注, round which Aozora's XHTML puts brackets."""


def _table(names_by_role: dict[Role, str]) -> dict[str, Role]:
    return {name: role for role, names in names_by_role.items() for name in names.split()}


# Before TEI had ruby elements, Japanese projects gave these types to `seg` and `span`.
_RUBY = _table(
    {
        Role.RUBY: "ruby furigana furikanji",
        Role.RUBY_BASE: "rb furigana_body furikanji_body",
        Role.RUBY_TEXT: "rt furigana_text furikanji_text",
        Role.SKIPPED: "rp",
    }
)
_TEI = _RUBY | _table(
    {
        Role.WORK: "TEI TEI.2 doc",
        Role.HEADER: "teiHeader",
        Role.BLOCK: """teiCorpus text front body back div div1 div2 div3 div4 p s ab head lg sp
            speaker list item table row cell opener closer dateline byline salute signed trailer
            titlePart docAuthor docImprint epigraph eos br""",
        Role.SKIPPED: """facsimile standOff sourceDoc note noteGrp fw del figure figDesc desc index
            metamark witDetail wit castList listPerson listPlace listOrg listEvent listRelation
            listWit listApp listBibl biblStruct biblFull interpGrp comment script style""",
        Role.ALTERNATIVES: "choice app rdgGrp retrace",
    }
)
_HTML = _RUBY | _table(
    {
        Role.WORK: "html",
        Role.TITLE: "title",
        Role.BLOCK: """body p div br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption tr td th
            blockquote pre center address figure figcaption main section article aside header
            footer nav details summary fieldset legend option button textarea eos""",
        Role.SKIPPED: "script style template noscript svg del comment",
    }
)
_AOZORA_CLASSES = _table(
    {
        Role.TITLE: "title",
        Role.SKIPPED: """subtitle original_title original_subtitle author translator editor
            editor-translator bibliographical_information after_text notation_notes kaeriten
            okurigana""",
        Role.SMALL_TYPE: "superscript subscript",
        Role.SPLIT_NOTE: "warichu",
    }
)
_APPARATUS_DIVISIONS = {"bibliography", "bibliographical_information", "castList", "cast"}

SOURCE_READINGS = {"lem", "orig", "sic", "abbr"}
"""The alternatives that are chosen over the others. Without one, the first with any text is."""
TEI_ROOTS = {name for name, role in _TEI.items() if role in (Role.WORK, Role.BLOCK)}
HTML_ROOTS = {name for name, role in _HTML.items() if role in (Role.WORK, Role.BLOCK)}
HTML_ROOTS |= set("head meta link title style script ruby a b i em strong font span img".split())


def in_tei(name: str, attributes: Attributes, parent: str) -> Role:
    name, kind = name.rpartition(":")[2], attributes.get("type", "")
    if kind in _RUBY and name != "div":
        return _RUBY[kind]
    if "notes" in (attributes.get("rend"), attributes.get("class"), kind) and name == "span":
        return Role.NOTE
    if attributes.get("rend") == "notes" or (name == "div" and kind in _APPARATUS_DIVISIONS):
        return Role.SKIPPED
    if name == "bibl" and parent in ("front", "body", "back", "div"):
        return Role.SKIPPED  # within a paragraph, it is words of the sentence
    return _TEI.get(name, Role.INLINE)


def in_html(name: str, attributes: Attributes, parent: str) -> Role:
    if ":" in name:  # OCX or TEI within XHTML
        return in_tei(name, attributes, parent)
    return _HTML.get(name, Role.INLINE)


def in_aozora_html(name: str, attributes: Attributes, parent: str) -> Role:
    kind = attributes.get("class", "")
    if attributes.get("id") in ("card", "contents"):
        return Role.SKIPPED
    if kind == "notes":
        return Role.NOTE
    if kind.startswith(("dogyo-", "mado-")):
        return Role.INLINE  # a heading that is set within its paragraph
    if kind.startswith("chitsuki_"):
        return Role.LINE_END
    return _AOZORA_CLASSES.get(kind) or in_html(name, attributes, parent)
