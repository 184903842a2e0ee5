id: orchard
title: Orchard Keepers
version: "2.1"
text: A small game about fruit. Start with [[chapters.seasons]].
credits: [Written for these tests]
licence: CC0
site: {colour: "#ffee00", logo: images/pear.svg, stylesheet: orchard.css}
chapters:
  seasons: {file: chapters/seasons.md, formerly: [weather]}
  harvest: {file: chapters/harvest.md}
