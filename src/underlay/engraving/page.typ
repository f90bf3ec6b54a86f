#let sheet = json(bytes(sys.inputs.sheet))

#set document(title: sheet.title, date: none)
#set text(font: ("Libertinus Serif", "Noto Serif SC"), size: 13pt, lang: sheet.lang)
#set page(
  paper: "a4",
  fill: white,
  margin: (x: if sheet.systems == () { 30mm } else { 15mm }, y: 18mm),
  footer: context if counter(page).final().first() > 1 {
    align(center, text(10pt, counter(page).display()))
  },
)
#set page(height: auto) if not sheet.paged

#align(center, text(22pt, sheet.title))
#align(right, text(10pt, sheet.credits.join(linebreak())))
#v(4mm)

#for system in sheet.systems {
  // A system too tall for the page is shrunk, and not cut off.
  layout(room => {
    let staves = image(bytes(system), format: "svg", width: room.width)
    let fits = measure(staves).height <= 235mm
    block(spacing: 5mm, if fits { staves } else { image(bytes(system), height: 235mm) })
  })
}

#let under-chords(pieces) = for (chord, words) in pieces {
  // A box for each word lets a long line wrap. The space that ends a box would be trimmed.
  for (at, word) in words.matches(regex("\\S+\\s*|\\s+|^$")).enumerate() {
    let name = text(11pt, weight: "bold", if at == 0 { chord } else { "" })
    let gap = if word.text.ends-with(" ") { 0.25em } else { 0em }
    let cells = (pad(right: if chord == "" { 0em } else { 0.3em }, name), word.text.trim() + h(gap))
    box(grid(rows: (1.1em, 0.7em), ..cells))
  }
}

#for stanza in sheet.stanzas {
  block(above: 1.8em, breakable: stanza.lines.len() > 12, {
    set par(spacing: 0.75em, hanging-indent: 2em)
    if stanza.heading != "" { block(sticky: true, text(11pt, style: "italic", stanza.heading)) }
    for pieces in stanza.lines {
      let has-chords = pieces.any(piece => piece.first() != "")
      par(if has-chords { under-chords(pieces) } else { pieces.map(array.last).join() })
    }
  })
}
