"""The reference as Markdown, to be read in a repository."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from urllib.parse import quote

from ..formula.phrases import Phrase, tell
from ..messages import spoken, translate
from ..messages.language import Language
from ..pages import blocks as b
from ..pages.addresses import home_of, is_neighbour, path_of, root_of, url_of
from ..pages.assets import published_paths
from ..pages.reference import Reference
from ..pages.wording import escape_markdown
from ..probability import percent
from .lazy import Content, LazyFiles

_FRONT = "README.md"
_MARKS = {"strong": "**", "em": "*", "s": "~~", "note": "", "badge": "*"}
_OPENS_A_BLOCK = re.compile(r"\d*(?=([-+=]|(?<=\d)[.)])([\s=-]|$))")
"""Up to the mark that would open a list or underline a heading."""
_NOT_PLAIN_IN_A_GRAPH = re.compile(r"[^\w ]")


def markdown_files(reference: Reference) -> Mapping[str, Content]:
    assets = published_paths(reference.assets)

    link = lru_cache(maxsize=4096)(partial(_link, reference))

    def render(address: str) -> str:
        return _Writer(reference, reference.page(address), assets, link).page()

    makers: dict[str, Callable[[], Content]] = {
        f"{path_of(address)}.md" if address else _FRONT: partial(render, address)
        for address in (*reference.addresses, *reference.diagram_addresses())
    }
    for path, published in assets.items():
        makers[f"assets/{published}"] = partial(bytes, reference.book.assets[path])
    return LazyFiles(makers)


def _link(reference: Reference, root: str, phrase: Phrase) -> str:
    url = url_of(phrase.address, ".md")
    if url.startswith("index.md") and not home_of(phrase.address):
        url = url.replace("index.md", _FRONT, 1)
    away = reference.elsewhere.url(phrase.address, root, ".md")
    target = quote(away, safe="%/:#=&@+,;~") if away else root + url
    return f"[{escape_markdown(phrase.text)}]({target})"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _indent(text: str, first: str, rest: str) -> str:
    head, *lines = text.split("\n")
    return "\n".join([first + head, *((rest + line).rstrip() for line in lines)])


def _table(head: Iterable[str], numeric: Iterable[bool], rows: Iterable[Iterable[str]]) -> str:
    rule = ("--:" if right else "---" for right in numeric)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))


@lru_cache(maxsize=256)
def _label(_: Language, text: str) -> str:
    return f"- **{translate('pages.label', label=text)}**"


@lru_cache(maxsize=1024)
def _graph_label(text: str) -> str:
    return '"' + _NOT_PLAIN_IN_A_GRAPH.sub(lambda found: f"#{ord(found[0])};", text) + '"'


class _Writer:
    def __init__(
        self,
        reference: Reference,
        page: b.Page,
        assets: Mapping[str, str],
        link: Callable[[str, Phrase], str],
    ) -> None:
        self._reference, self._page, self._assets = reference, page, assets
        self._root = root_of(page.address)
        self._link = partial(link, self._root)
        self._footnotes: dict[b.Inlines, int] = {}

    def page(self) -> str:
        page = self._page
        trail = (Phrase(self._reference.cover.title), *page.trail) if page.address else ()
        steps = (("pages.previous_page", page.before), ("pages.next_page", page.after))
        parts = (
            " › ".join(map(self._link, trail)),
            f"# {escape_markdown(page.title)}",
            self._blocks(page.blocks),
            *(f"[^{n}]: {self._inlines(note)}" for note, n in self._footnotes.items()),
            " · ".join([self._inlines(tell(key, page=(step,))) for key, step in steps if step]),
            self._notice(),
        )
        return "\n\n".join(filter(None, parts)) + "\n"

    def _notice(self) -> str:
        lines = self._reference.notice
        if not lines or self._page.address == "credits":
            return ""
        notice = (
            *map(b.inline, lines),
            (Phrase(translate("pages.credits_and_licence"), "credits"),),
        )
        return self._blocks((b.Divider(), b.Paragraph(b.joined(notice, b.BREAK))))

    def _url(self, url: str) -> str:
        """A base beside this book has Markdown there too."""
        if not is_neighbour(url):
            return url
        front = re.sub(r"^(\.\./[^/]+/)index\.html", rf"\1{_FRONT}", url)
        return self._root + front.replace(".html", ".md", 1)

    def _anchor(self, address: str) -> str:
        here = address and address != self._page.address == home_of(address)
        return f'<a id="{address}"></a>' if here else ""

    def _inlines(self, content: b.Inlines) -> str:
        written = ""
        for part in content:
            if not isinstance(part, Phrase):
                written += self._styled(part)
            elif part.address and part.address != self._page.address:
                written += self._link(part)
            else:
                written += escape_markdown(part.text)
        return written

    def _styled(self, part: b.Styled) -> str:
        if part.style == "footnote":
            return f"[^{self._footnotes.setdefault(part.content, len(self._footnotes) + 1)}]"
        inner = self._inlines(part.content)
        match part.style:
            case "break":
                return "<br>"
            case "detail":
                return "<br>" + self._inlines(b.tell("pages.exactly", rule=part.content))
            case "code":
                code = b.text(part.content).replace("\n", " ")
                if "|" in code or "`" in code:
                    return f"<code>{escape_markdown(code)}</code>"
                return f"`{code}`"
            case "url":
                return f"[{inner}]({quote(self._url(part.target), safe='%/:?#=&@+,;~')})"
            case "image" | "file":
                link = f"[{inner}]({self._root}assets/{quote(self._assets[part.target])})"
                return "!" * (part.style == "image") + link
            case "changed":
                return f"**{inner}** {escape_markdown(translate('pages.was', old=part.target))}"
        return f"{_MARKS[part.style]}{inner}{_MARKS[part.style]}"

    def _blocks(self, blocks: b.Blocks) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Paragraph(content):
                opens = _OPENS_A_BLOCK.match(text := self._inlines(content).lstrip())
                return f"{opens[0]}\\{text[opens.end() :]}" if opens else text
            case b.Heading(level, content, anchor):
                return f"{'#' * level} {self._anchor(anchor)}{self._inlines(content)}"
            case b.Facts(facts, figures):
                return "\n".join(map(self._fact, (*figures, *facts)))
            case b.Aside(blocks):
                return self._blocks(blocks)
            case b.Diagram():
                return self._graph(block)
            case b.Grid(_, columns, rows):
                head = (self._inlines(column.name) for column in columns)
                return _table(head, (column.numeric for column in columns), map(self._row, rows))
            case b.Bullets(items, start):
                marks = ("- " if start is None else f"{start + n}. " for n in range(len(items)))
                pairs = zip(marks, items, strict=True)
                return "\n".join(_indent(self._blocks(i), m, " " * len(m)) for m, i in pairs)
            case b.Callout(_, title, blocks):
                return _indent(
                    self._blocks((b.Paragraph(b.styled("strong", title)), *blocks)), "> ", "> "
                )
            case b.Embedded(_, title, _, level, blocks):
                return self._blocks((b.Heading(level, title), *blocks))
            case b.Cards(cards):
                return "\n".join(map(self._card, cards))
            case b.Links(links):
                return " · ".join(map(self._inlines, links))
            case b.CodeBlock(text):
                return f"{_fence(text, 3)}\n{text}\n{_fence(text, 3)}"
            case b.Divider():
                return "---"
            case b.BarChart():
                return self._chart(block)
        return ""

    def _card(self, card: b.Card) -> str:
        name = self._link(Phrase(card.name, card.address)) + self._inlines(card.badge)
        if card.note:
            name = translate("pages.labelled", label=name, value=escape_markdown(card.note))
        return f"- {self._anchor(card.anchor)}{name}"

    def _fact(self, fact: b.FactRow) -> str:
        written = _label(spoken(), self._inlines(fact.label))
        for content, anchor in fact.lines:
            # An exact rule that stands alone has nothing to be set off from.
            if len(content) == 1 and type(it := content[0]) is b.Styled and it.style == "detail":
                content = it.content
            written += " " if len(fact.lines) == 1 else "\n  - "
            written += (anchor and self._anchor(anchor)) + self._inlines(content)
        return written

    def _row(self, row: b.GridRow) -> list[str]:
        first, *rest = [self._inlines(cell.content) for cell in row.cells]
        return [self._anchor(row.anchor) + first, *rest]

    def _chart(self, chart: b.BarChart) -> str:
        rows = [
            [escape_markdown(label), *(percent(chance) for chance in chances if chance is not None)]
            for label, *chances in chart.bars
        ]
        head = [translate("pages.result"), translate("pages.chance"), translate("pages.at_least")][
            : len(rows[0])
        ]
        return f"{escape_markdown(chart.title)}\n\n{_table(head, (True for _ in head), rows)}"

    def _graph(self, graph: b.Diagram) -> str:
        lines = ["flowchart LR"]
        for number, box in enumerate(graph.boxes):
            shape = f"[{_graph_label(box.label)}]"
            lines.append(
                f"  n{number}({shape})" if box.role == "junction" else f"  n{number}{shape}"
            )
        for source, target, optional, label, path in graph.arrows:
            words = translate("pages.arrow_path", number=path) if path else label
            arrow = ("-.->" if optional else "-->") + (f"|{_graph_label(words)}|" if words else "")
            lines.append(f"  n{source} {arrow} n{target}")
        paths = (
            "- " + self._inlines(b.tell("pages.path_steps", number=number, steps=steps))
            for number, steps in graph.paths
        )
        return "\n".join(["```mermaid", *lines, "```", "", *paths]).rstrip()
