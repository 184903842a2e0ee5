// The measures and colours of the book.
#let given = json("data.json")
#let accent = rgb(given.accent)
#let wash = color.mix((accent, 8%), (white, 92%), space: rgb)
#let tint = color.mix((accent, 35%), (white, 65%), space: rgb)
#let muted = luma(85)
#let small = 8.3pt

#let gutter = 6mm
#let margin = given.page.margin * 1mm
#let page-width = given.page.width * 1mm - 2 * margin
#let page-height = given.page.height * 1mm - 2 * margin - 2mm
#let two-columns = given.page.columns == 2
#let column-width = if two-columns { (page-width - gutter) / 2 } else { page-width }

// A long address or run of letters may break anywhere, so that it stays in its column.
#let words(string) = if string.len() < 32 { string } else {
  string.replace(regex("[!-~\p{Latin}]{32,}"), it => it.text.clusters().join("\u{200b}"))
}

#let in-black(body) = {
  show link: set text(fill: black)
  body
}

#let anchor(name) = if name != none [#metadata(none)#label(name)]
#let page-of(name) = context locate(label(name)).page()

#let digit-width = 0.465em
// Typst hashes all that a `context` captures, so one that is made often must not name `given`.
#let (digits, citation) = (given.digits, given.see_page)

// Every number takes the same room, so that none can move the text that it points to.
#let see-page(name) = text(size: 0.8em, fill: muted, weight: "regular", style: "normal", {
  [ ]
  context {
    let cited(number) = citation.map(piece => if piece == none { number } else { piece }).join()
    let number = str(locate(label(name)).page())
    let spare = h((digits - number.len()) * digit-width / 2)
    box(spare + cited(number) + spare)
  }
})

#let across(body) = place(bottom, float: true, scope: "parent", clearance: 1.2em, body)
#let caption(body) = block(sticky: true, below: 0.45em, text(fill: accent, strong(body)))
