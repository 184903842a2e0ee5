// Diagrams, charts and pictures.
#import "style.typ": *

#let drawing(it, set-all) = box(width: it.width * 1pt, height: it.height * 1pt, {
  set par(justify: false, leading: 0.25em)
  set text(size: 13pt, hyphenate: false)
  let at(x, y, width, height, body) = place(
    top + left,
    dx: (x - width / 2) * 1pt,
    dy: (y - height / 2) * 1pt,
    box(width: width * 1pt, height: height * 1pt, align(center + horizon, body)),
  )
  image(bytes(it.arrows), format: "svg", width: 100%, height: 100%, alt: it.title)
  for label in it.labels {
    at(label.x, label.y, 90, 14, box(fill: white, outset: 1.5pt, text(size: 11pt, label.text)))
  }
  for each in it.boxes {
    let plain = each.role in ("outside", "junction")
    let name = text(style: if each.role == "junction" { "italic" } else { "normal" }, set-all(each.name))
    at(each.x, each.y, each.width, each.height, rect(
      width: 100%,
      height: 100%,
      inset: 2pt,
      radius: if each.role == "junction" { 11pt } else { 5pt },
      fill: if plain { white } else { wash },
      stroke: if plain { muted } else { accent },
      text(size: calc.min(1, calc.sqrt(34 / calc.max(1, each.name.text.clusters().len()))) * 1em, name),
    ))
  }
})

#let key(it, set-all) = {
  set text(size: small)
  set par(justify: false, spacing: 0.5em, hanging-indent: 1em)
  let sample(stroke) = box(baseline: -0.25em, line(length: 1.8em, stroke: stroke))
  if it.keys != () {
    par(it.keys.map(key => [#sample((dash: if key.dashed { "dashed" }, thickness: 0.7pt)) #key.text]).join(h(1.5em)))
  }
  if it.note != "" { par(it.note) }
  for path in it.paths {
    par[#sample(rgb(path.colour) + 1pt) #text(fill: rgb(path.colour), strong(path.name)) #set-all(path.steps)]
  }
}

// Below this scale, a box's name is under 6.5 points.
#let legible = 0.5

#let diagram(it, set-all) = {
  let tallest = 0.8 * page-height
  let factor(width, height) = calc.min(0.62, width.pt() / it.width, height.pt() / it.height)
  let whole(width) = block(breakable: false, width: 100%, {
    let (upright, turned) = (factor(width, tallest), factor(tallest, width))
    let turns = upright < 0.9 * legible and turned > 1.15 * upright
    let scaled = scale(if turns { turned } else { upright } * 100%, reflow: true, drawing(it, set-all))
    align(start, caption(words(it.title)))
    align(center, if turns { rotate(-90deg, reflow: true, scaled) } else { scaled })
    align(start, key(it, set-all))
  })
  let narrow = factor(column-width, tallest)
  if it.floats and two-columns and narrow < legible and narrow < factor(page-width, tallest) {
    across(whole(page-width))
  } else if it.floats {
    place(bottom, float: true, clearance: 1.2em, whole(column-width))
  } else { layout(room => whole(room.width)) }
}

#let bars(it) = block(breakable: it.bars.len() > 24, {
  set text(size: small)
  set par(justify: false)
  block(sticky: true, below: 0.4em, emph(it.title))
  let (result, chance, ..rest) = it.heads.map(strong)
  table(
    columns: (auto, auto, 1fr) + (auto,) * rest.len(),
    inset: (x: 3pt, y: 1.6pt),
    align: end + horizon,
    stroke: none,
    table.header(result, chance, none, ..rest, table.hline(stroke: 0.5pt + tint)),
    ..for bar in it.bars {
      let meter = align(start, rect(width: bar.share * 100%, height: 4.5pt, fill: tint))
      (bar.label, bar.chances.first(), meter, ..bar.chances.slice(1))
    },
  )
})

#let histogram(it) = block(breakable: false, width: 100%, {
  set text(size: small)
  let apart = calc.quo(it.bars.len(), 6)
  block(below: 0.4em, emph(it.title))
  grid(
    columns: (1fr,) * it.bars.len(),
    rows: (20mm, 1.2em),
    align: bottom + center,
    ..it.bars.map(bar => rect(width: 85%, height: bar.share * 100%, fill: tint)),
    ..it.bars.enumerate().map(((n, bar)) => if calc.rem(n, apart) == calc.quo(apart, 2) {
      place(center + bottom, box(width: 4em, bar.label))
    }),
  )
})

// At its own size, unless that is more than there is room for.
#let picture(file, alt, height: 0.6 * page-height) = context {
  let sized(..size) = image(read(file, encoding: none), alt: alt, ..size)
  let own = measure(sized())
  let width = calc.min(own.width, own.width * (height / own.height))
  if width > 0.8 * column-width { box(sized(width: 100%)) } else { box(sized(width: width)) }
}
