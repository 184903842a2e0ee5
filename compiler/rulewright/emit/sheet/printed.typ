// The rows arrive as JSON, so an author's or a player's text is never read as markup.
#let given = json("data.json")
#let sheet = given.sheet
#let accent = rgb(given.accent)
#let faint(body) = text(size: 0.88em, fill: luma(60), body)

#set document(title: given.title)
#set page(paper: given.paper, margin: 12mm)
#set text(..given.text, size: given.size * 1pt)
#set par(leading: 0.42em)

#let mark(on, size, round) = box(
  width: size,
  height: size,
  baseline: 0.2mm,
  radius: if round { 50% } else { 0% },
  stroke: 0.5pt,
  fill: if not on { none } else if round { black } else { luma(153) },
)

#let figure-of(row) = {
  if "dots" in row {
    box(range(row.dots.at(1)).map(n => mark(n < row.dots.at(0), 2.1mm, true)).join(h(0.5mm)))
  } else if "track" in row {
    strong(str(row.track.left))
    if row.track.max != none { " / " + str(row.track.max) }
  } else if "value" in row {
    strong(row.value)
  }
  if "plain" in row { faint(" " + row.plain) }
}

#let boxes(track) = {
  let whole = type(track.max) == int and type(track.left) == int
  if whole and 0 < track.max and track.max <= given.most_boxes {
    let marked = if track.starts_empty { track.left } else { track.max - track.left }
    let five(first) = box(
      range(first, calc.min(first + 5, track.max)).map(n => mark(n < marked, 3.4mm, false)).join(h(0.7mm)),
    )
    range(0, track.max, step: 5).map(five).join(h(2mm, weak: true))
  }
}

#let row-of(row, width) = {
  let name = row.name + if "note" in row { faint(" " + row.note) }
  let under = if "track" in row { boxes(row.track) } else if "line" in row { faint(row.line) }
  (name, none, figure-of(row), ..row.at("cells", default: ("",) * width))
  if under != none {
    (table.cell(colspan: width + 3, align: left, breakable: false, inset: (x: 0mm, top: 0.3mm, bottom: 1mm), under),)
  }
  (table.hline(stroke: 0.3pt + luma(200)),)
}

#let block-of(it) = {
  let width = it.columns.len()
  let heading(words) = text(fill: accent, strong(words))
  block(below: 3.5mm, table(
    // Only an empty column stretches, so a long text wraps before it crowds out a name.
    columns: (auto, 1fr, auto) + (auto,) * width,
    align: (x, _) => if x == 0 { left } else { right },
    inset: (x, _) => (left: if x == 0 { 0mm } else { 2mm }, right: 0mm, y: 0.85mm),
    stroke: none,
    table.header(
      heading(it.name), none, none,
      ..it.columns.map(heading),
      table.hline(stroke: 0.8pt + accent),
    ),
    ..it.rows.map(row => row-of(row, width)).flatten(),
  ))
}

#grid(
  columns: (1fr, auto),
  align: bottom,
  inset: (bottom: 1.5mm),
  text(size: 18pt, strong(given.title)), sheet.rulebook,
  grid.hline(stroke: 1.5pt + accent),
)

// Typst does not balance columns, so each run of narrow blocks is given the height that it needs.
#let balanced(run) = layout(room => {
  let width = (room.width - 10mm) / 3
  let heights = run.map(it => measure(block-of(it), width: width).height + 3.5mm)
  let share = heights.sum() / 3
  let parts = ((), (), ())
  let (column, used) = (0, 0pt)
  for (it, height) in run.zip(heights) {
    let rows = it.rows
    let each = height / (rows.len() + 1)
    while rows.len() > 0 {
      let fit = if column == 2 { rows.len() } else { calc.round((share * (column + 1) - used) / each) - 1 }
      // No column is left empty, and no row on its own.
      if parts.at(column).len() == 0 { fit = calc.max(fit, 2) }
      let taken = if fit >= rows.len() - 1 and fit > 0 { rows.len() } else if fit < 2 { 0 } else { int(fit) }
      if taken > 0 {
        parts.at(column).push(block-of((..it, rows: rows.slice(0, taken))))
        used += each * (taken + 1)
        rows = rows.slice(taken)
      }
      if rows.len() > 0 { column += 1 }
    }
  }
  grid(columns: (1fr,) * 3, gutter: 5mm, ..parts.map(part => part.join()))
})

#{
  let run = ()
  for it in sheet.blocks {
    if not it.wide {
      run.push(it)
      continue
    }
    if run.len() > 0 { balanced(run) }
    run = ()
    block-of(it)
  }
  if run.len() > 0 { balanced(run) }
}
#context [#metadata(here().page()) <pages>]
