// The book: title page, contents, chapters and index.
#import "style.typ": *
#import "figures.typ": picture
#import "nodes.typ": chapter-title, set-all

#set document(title: given.title)
#set page(
  width: given.page.width * 1mm,
  height: given.page.height * 1mm,
  margin: (rest: margin, bottom: margin + 2mm),
)
#set columns(gutter: gutter)
#set text(..given.text, size: 9.3pt)
#set par(justify: true, leading: 0.48em, spacing: 0.75em)
#set list(spacing: 0.55em, marker: text(fill: accent)[•])
#set enum(spacing: 0.55em)
#show link: set text(fill: accent)
#show raw: set text(font: ("DejaVu Sans Mono", ..given.text.font), hyphenate: false)

#show heading: set par(justify: false)
#show heading: set text(fill: accent, size: 10.2pt, hyphenate: false)
#show heading.where(level: 1): set text(size: 24pt)
#show heading.where(level: 2, outlined: true): set text(size: 14pt)
#show heading.where(level: 3, outlined: true): set text(size: 11.2pt)
#show footnote.entry: set text(size: small, fill: black, weight: "regular", style: "normal")

#page(background: place(top, rect(width: 100%, height: 9mm, fill: accent)), {
  set par(justify: false)
  set align(center)
  v(2fr)
  if given.logo != "" { block(width: 40%, below: 10mm, picture(given.logo, given.title, height: 40mm)) }
  block(text(size: page-width / 14, weight: "bold", fill: accent, words(given.title)))
  block(spacing: 8mm, line(length: 35%, stroke: 1.5pt + accent))
  block(text(size: 12pt, fill: muted, given.version))
  if given.warning != "" { block(above: 8mm, fill: wash, inset: 3mm, text(size: 12pt, strong(given.warning))) }
  v(1fr)
  block(width: calc.min(page-width, 125mm), align(start, text(size: 10.5pt, set-all(given.blurb))))
  v(2fr)
  text(size: small, fill: muted, given.notice.map(words).join(linebreak()))
})

#set page(columns: given.page.columns, numbering: "1", footer: context {
  let chapters = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
  let number = text(size: 9.3pt, fill: accent, strong(str(here().page())))
  let (book, chapter) = (words(given.title), if chapters != () { chapters.last().body })
  set text(size: small, fill: muted)
  if calc.odd(here().page()) [#h(1fr)#chapter#h(1em)#number] else [#number#h(1em)#book]
})

#show outline.entry: it => link(it.element.location(), {
  set par(justify: false)
  if it.level == 1 {
    block(sticky: true, above: 1.2em, below: 0.55em, text(size: 10.5pt, {
      if it.element.supplement != [] { text(size: small, fill: muted, it.element.supplement) + h(0.6em) }
      text(fill: accent, strong[#it.body()#h(1fr)#it.page()])
    }))
  } else { block(spacing: 0.5em, inset: (left: (it.level - 1) * 1em), it.inner()) }
})
#set outline.entry(fill: text(fill: muted, repeat(gap: 0.3em)[.]))

#{
  let apart(title) = chapter-title((title: title, label: "", level: 1, anchor: none))
  {
    set heading(outlined: false, bookmarked: true)
    apart(given.contents)
  }
  in-black(outline(title: none, depth: 2))
  set-all(given.chapters)
  set page(columns: given.page.columns + 1)
  apart(given.index.title)
  set text(size: small)
  set par(justify: false, spacing: 0.42em, leading: 0.42em)
  set-all(given.index.body)
}
