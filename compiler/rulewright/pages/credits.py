"""The licences and credits of single things, and the notice that an overlay owes its bases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from ..messages import translate
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address
from ..source.book import Attribution, Credit


def credits_by_thing(book: Rulebook) -> Mapping[str, Mapping[Credit, None]]:
    """Each thing's own credit, and then any other that a base gave it."""
    found: dict[str, dict[Credit, None]] = defaultdict(dict)
    own = (
        Credit(Address(address), about.source, about.licence)
        for address, about in book.about.items()
        if address and (about.source or about.licence)
    )
    for credit in (*own, *(credit for base in book.attributions for credit in base.things)):
        if credit.address in book.about:
            found[credit.address][credit] = None
    return dict(found)


def credit_line(credit: Credit) -> str:
    source = credit.source and translate("pages.source_line", source=credit.source)
    licence = credit.licence and translate("pages.licence_line", licence=credit.licence)
    return " · ".join(filter(None, (source, licence)))


def base_line(base: Attribution) -> str:
    return translate(
        "pages.base_with_licence" if base.licence else "pages.base",
        book=base.name,
        licence=base.licence,
    )


def base_notice(book: Rulebook) -> list[str]:
    """Lines for the foot of an overlay's every page. There are none for any other book."""
    lines = (line for base in book.attributions for line in (base_line(base), *base.credits))
    return list(dict.fromkeys(lines))


def file_notice(book: Rulebook) -> list[str]:
    """The same for a file that travels without the credits page. Each line is fit for a comment."""
    if not book.attributions:
        return []
    licence = book.about[""].licence
    things = (credit for credits in credits_by_thing(book).values() for credit in credits)
    lines = [
        *(
            [translate("pages.licence_of", book=book.rules.name, licence=licence)]
            if licence
            else []
        ),
        *base_notice(book),
        *book.credits,
        *map(credit_line, things),
    ]
    return ["".join(c if c.isprintable() else " " for c in x).strip() for x in dict.fromkeys(lines)]


def notice_comment(book: Rulebook, mark: str) -> str:
    """`file_notice` as the head of a source file whose comments start with `mark`."""
    lines = [f" - {line}" for line in file_notice(book)]
    # Python would read an encoding from an author's words in the first two lines.
    title = translate("pages.notice_title")
    return "".join(f"{mark}{x}\n" for x in (f" {title}", "", *lines)) if lines else ""
