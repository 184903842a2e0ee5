// Sets each sort of node that `nodes.py` writes. A string is only ever shown, never evaluated.
#import "style.typ": *
#import "figures.typ"
#import "tables.typ": set-grid

#let titled(it, ..options) = heading(level: it.level, ..options, words(it.title))

#let anchored(it, notes: none) = block(sticky: true, above: if it.level == 2 { 1.6em } else { 1.2em }, below: 0.7em, {
  // A footnote inside the heading would be set again in the contents.
  show heading: shown => block(shown.body + notes)
  titled(it) + anchor(it.anchor)
})

// In the bookmarks, but not in the contents. What is only shown again has no level.
#let name-of(it, size: 9.3pt, fill: black) = if it.level == none { text(size: size, strong(words(it.title))) } else {
  show heading: shown => shown.body
  show heading: set text(size: size, fill: fill)
  box(titled(it, outlined: false, bookmarked: true))
  anchor(it.anchor)
}

#let chapter-title(it) = {
  pagebreak(weak: true)
  place(top, float: true, scope: "parent", clearance: 5mm, block(
    width: 100%,
    stroke: (bottom: 1.5pt + accent),
    inset: (bottom: 3mm),
    align(start, {
      if it.label != "" { block(below: 3mm, text(size: 10pt, fill: muted, tracking: 0.08em, upper(it.label))) }
      block(titled(it, supplement: if it.label == "" [] else [#it.label]))
      anchor(it.anchor)
    }),
  ))
}

#let subhead(it, set-all) = anchor(it.anchor) + if it.level == 2 {
  text(size: 8.7pt, fill: accent, weight: "bold", smallcaps(set-all(it.body)))
} else { strong(emph(set-all(it.body))) }

#let labelled(row, set-all) = {
  row.anchors.map(anchor).join()
  text(weight: "semibold", in-black(set-all(row.label)))
  [ ]
  row.lines.map(set-all).join[#sym.space.nobreak#text(fill: accent)[•] ]
}

#let run-in(rows, set-all) = rows.map(row => box(labelled(row, set-all))).join[#h(0.7em) ]

#let facts(it, set-all) = {
  set text(size: 8.7pt)
  set par(justify: false, leading: 0.45em, spacing: 0.5em)
  if it.figures != () {
    block(width: 100%, fill: wash, inset: 3pt, spacing: 0.5em, par(run-in(it.figures, set-all)))
  }
  if "lead" in it { v(0.7em, weak: true) }
  let runs = ()
  for row in it.rows {
    if row.short and runs != () and runs.last().last().short { runs.last().push(row) } else { runs.push((row,)) }
  }
  for (n, (first, ..rest)) in runs.enumerate() {
    let lead = if n == 0 and "lead" in it [#subhead(it.lead, set-all)#h(0.4em) ]
    if first.listed {
      block(sticky: true, spacing: 0.5em, lead + labelled((..first, lines: ()), set-all))
      block(spacing: 0.5em, list(indent: 0.3em, spacing: 0.45em, ..first.lines.map(set-all)))
    } else {
      if rest == () { par(hanging-indent: 1em, lead + labelled(first, set-all)) } else {
        par(lead + run-in((first, ..rest), set-all))
      }
    }
  }
}

#let entry(it, set-all) = {
  let whole = {
    block(sticky: true, width: 100%, below: 0.5em, stroke: (bottom: 0.4pt + tint), inset: (bottom: 2.2pt), {
      grid(
        columns: (1fr, auto),
        align: bottom,
        par(justify: false, {
          name-of(it, size: 10.2pt)
          if it.label != "" { h(0.6em) + text(size: small, fill: muted, emph(words(it.label))) }
        }),
        text(size: 8.7pt, run-in(it.beside, set-all)),
      )
    })
    set par(spacing: 0.55em)
    set-all(it.body)
  }
  // An embedded entry has a frame, to show where the text around it goes on.
  let frame = if it.label != "" { (stroke: 0.5pt + tint, inset: 5pt) } else { (:) }
  block(width: 100%, above: 1.1em, below: 1em, breakable: not it.short, ..frame, whole)
}

#let callout(it, set-all) = block(
  breakable: not it.short,
  sticky: it.tone == "shared" and it.short,
  width: 100%,
  inset: (x: 5pt, y: 4.5pt),
  fill: if it.tone == "ruling" { luma(243) } else if it.tone in ("change", "note") { wash },
  stroke: if it.tone == "shared" { 0.7pt + accent } else if it.tone in ("example", "quote") { (left: 1.5pt + tint) },
  {
    set text(size: 8.7pt)
    set par(spacing: 0.55em)
    if it.title != () { caption(set-all(it.title)) }
    if it.tone == "quote" { emph(set-all(it.body)) } else { set-all(it.body) }
  },
)

#let cross-reference(it) = if it.to == none { words(it.text) } else {
  link(label(it.to), words(it.text) + if it.page { see-page(it.to) })
}

#let setters = (
  chapter: (it, set-all) => chapter-title(it) + set-all(it.body),
  section: (it, set-all) => {
    if it.title == "" { anchor(it.anchor) } else { anchored(it) }
    set-all(it.body)
  },
  entry: entry,
  line: (it, set-all) => block(spacing: 0.6em, par(justify: false, hanging-indent: 1em, {
    name-of(it) + h(0.6em) + set-all(it.body.map(paragraph => paragraph.at("body")))
  })),
  table: (it, set-all) => {
    block(sticky: true, above: 1em, below: 0.45em, name-of(it, fill: accent))
    set-all(it.body)
  },
  shared: (it, set-all) => callout((..it, tone: "shared"), set-all),
  heading: (it, set-all) => anchored(it, notes: set-all(it.notes)),
  subhead: (it, set-all) => block(sticky: true, above: 0.75em, below: 0.45em, subhead(it, set-all)),
  paragraph: (it, set-all) => {
    set text(size: small, fill: muted) if it.quiet
    parbreak() + set-all(it.body) + parbreak()
  },
  sticky: (it, set-all) => block(sticky: true, width: 100%, set-all(it.body)),
  listing: (it, _) => block(width: 100%, fill: luma(243), inset: 4pt, {
    set par(justify: false)
    raw(words(it.text), block: true)
  }),
  divider: (_, _) => align(center, line(length: 30%, stroke: 0.5pt + tint)),
  bullets: (it, set-all) => {
    let items = ()
    for item in it.items { items.push(set-all(item)) }
    if it.start == none { list(tight: false, ..items) } else { enum(tight: false, start: it.start, ..items) }
  },
  facts: facts,
  grid: set-grid,
  callout: callout,
  links: (it, set-all) => par(justify: false, it.items.map(set-all).join[ · ]),
  diagram: figures.diagram,
  bars: (it, _) => figures.bars(it),
  histogram: (it, _) => figures.histogram(it),
  letter: (it, _) => block(sticky: true, above: 1em, below: 0.5em, text(size: 11pt, fill: accent, strong(it.text))),
  term: (it, set-all) => par(hanging-indent: 1em, {
    let line = words(it.name.text) + text(size: 0.9em, emph(set-all(it.note)))
    if it.name.to == none { line } else {
      in-black(link(label(it.name.to))[#line#h(0.5em)#h(1fr)#page-of(it.name.to)])
    }
  }),
  link: (it, _) => cross-reference(it),
  strong: (it, set-all) => strong(set-all(it.body)),
  em: (it, set-all) => emph(set-all(it.body)),
  s: (it, set-all) => strike(set-all(it.body)),
  note: (it, set-all) => text(fill: muted, set-all(it.body)),
  badge: (it, set-all) => box(fill: tint, radius: 2pt, inset: (x: 2pt), outset: (y: 1.5pt), text(size: 0.85em, set-all(it.body))),
  changed: (it, set-all) => highlight(fill: tint, set-all(it.body)) + text(size: 0.85em, fill: muted, " " + words(it.was)),
  footnote: (it, set-all) => footnote(set-all(it.body)),
  "break": (_, _) => linebreak(),
  detail: (it, set-all) => [ ] + text(size: 0.92em, fill: muted, set-all(it.body)),
  code: (it, _) => raw(words(it.text)),
  url: (it, _) => {
    link(it.target, words(it.text))
    // Paper cannot be clicked.
    if it.text != it.target { text(size: 0.85em, fill: muted, " <" + words(it.target) + ">") }
  },
  image: (it, _) => figures.picture(it.file, it.alt),
)

#let set-all(nodes) = for it in if type(nodes) == array { nodes.flatten() } else { (nodes,) } {
  if type(it) == str { [#words(it)] } else { setters.at(it.is)(it, set-all) }
} + []
