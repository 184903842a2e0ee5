// Tables: in their column, else across the page, else as one paragraph for each row.
#import "style.typ": *

#let inset = 2.4pt

// The least and the most width that each column can use.
#let extents(columns) = columns.map(it => {
  let width(string) = measure(text(size: small, string)).width
  let more = 2 * inset + 0.5pt
  let line = calc.min(width(it.line), 220pt) + if it.cites { 26pt } else { 0pt }
  let least = calc.min(measure(text(size: small, strong(it.word))).width, 80pt)
  (least: least + more, most: calc.max(least, line) + more)
})

// Shares the room as a browser does.
#let widths(extents, room) = {
  let (least, most) = (extents.map(it => it.least).sum(), extents.map(it => it.most).sum())
  let share = if most <= room or most == least { 1 } else { (room - least) / (most - least) }
  extents.map(it => (it.least + (it.most - it.least) * share).pt() * 1fr)
}

#let fits(extents, room, line) = {
  extents.map(it => calc.max(it.least, calc.min(it.most, line))).sum() <= room
}

#let ruled(it, rows, widths, set-all) = {
  set text(size: small)
  set par(justify: false, leading: 0.4em)
  table(
    columns: widths,
    inset: (x: inset, y: 2.7pt),
    stroke: none,
    align: (x, y) => (if it.columns.at(x).numeric { center } else { start }) + if y == 0 { bottom } else { top },
    fill: (_, y) => if y == 0 { tint } else if calc.even(y) { wash },
    table.header(..it.columns.map(column => strong(in-black(set-all(column.name))))),
    ..for row in rows {
      for (x, cell) in row.cells.enumerate() {
        (table.cell(breakable: row.long, { if x == 0 { anchor(row.anchor) }; set-all(cell) }),)
      }
    },
    table.hline(stroke: 0.5pt + tint),
  )
}

#let records(it, set-all) = {
  set text(size: small)
  set par(justify: false, hanging-indent: 1em, spacing: 0.55em)
  for row in it.rows {
    let filled = it.columns.zip(row.cells).filter(((_, cell)) => cell != ())
    par(anchor(row.anchor) + filled.enumerate().map(((n, (column, cell))) => {
      if n == 0 { strong[#set-all(column.label) #set-all(cell)] } else [#emph(set-all(column.label)) #set-all(cell)]
    }).join[ · ])
  }
}

// A table that is wider than it is long goes on below itself, with its first column again.
#let stacked(it, extents, room, set-all) = {
  let runs = ((0, 1),)
  for place in range(2, extents.len()) {
    let run = runs.last() + (place,)
    if fits(run.map(x => extents.at(x)), room, 50pt) { runs.last() = run } else { runs.push((0, place)) }
  }
  for run in runs {
    let only(all) = run.map(x => all.at(x))
    let rows = it.rows.map(row => (..row, anchor: if run.at(1) == 1 { row.anchor }, cells: only(row.cells)))
    block(spacing: 0.5em, ruled((columns: only(it.columns)), rows, widths(only(extents), room), set-all))
  }
}

#let in-place(it, extents, set-all) = layout(room => {
  if fits(extents, room.width, 50pt) {
    let whole = ruled(it, it.rows, widths(extents, room.width), set-all)
    block(breakable: it.rows.len() > 12 or measure(whole, width: room.width).height > page-height / 4, whole)
  } else if it.rows.len() < it.columns.len() {
    stacked(it, extents, room.width, set-all)
  } else { records(it, set-all) }
})

#let set-grid(it, set-all) = context {
  let extents = extents(it.columns)
  let cramped = not fits(extents, column-width, 62pt)
  if it.floats and two-columns and cramped and fits(extents, page-width, 62pt) and it.rows != () {
    let title = if it.title != "" { caption(words(it.title)) }
    let part(rows) = title + ruled(it, rows, widths(extents, page-width), set-all)
    // What floats cannot run on to the next page, so it is halved until each part fits one.
    let parts(rows) = {
      if measure(part(rows), width: page-width).height < 0.85 * page-height {
        across(align(start, part(rows)))
      } else if rows.len() == 1 {
        records((..it, rows: rows), set-all)
      } else { rows.chunks(calc.ceil(rows.len() / 2)).map(parts).join() }
    }
    parts(it.rows)
  } else { in-place(it, extents, set-all) }
}
