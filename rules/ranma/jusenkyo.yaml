# Falling into a spring at random.

rolls:
  jusenkyo:
    name: Jusenkyo roll
    text: Two dice give a row of the [[tables.springs]], the tens first. Two tens are row 100.
    let:
      tens: d10 mod 10
      ones: d10 mod 10
    result: if tens == 0 and ones == 0 then 100 else 10 * tens + ones

examples:
  - {roll: jusenkyo, faces: [10, 10], gives: 100, text: Two tens are the last row.}
  - {roll: jusenkyo, faces: [10, 1], gives: 1, text: A ten on the first die is no tens at all.}
  - {formula: springs(10).curse, gives: panda, about: tables.springs}

claims:
  one_spring_each:
    text: Every curse with a fixed shape has exactly one row of the Jusenkyo table.
    for: {form: entries.curse}
    where: form != ever_changing
    holds: count(row for row in 1..100 where springs(row).curse == form) == 1

tables:
  springs:
    name: Jusenkyo table
    key: {name: Roll, from: 1, to: 100}
    roll: jusenkyo
    again: further_rolls
    columns:
      curse: optional curse
      instead: optional text
      further_rolls: {type: int, default: 0}
    rows:
      1: {curse: girl}
      2: {curse: man}
      3: {curse: virtuous_man}
      4: {curse: twins}
      5: {curse: penguin}
      6: {curse: child}
      7: {curse: elder}
      8: {curse: lemur}
      9: {curse: monkey}
      10: {curse: panda}
      11: {curse: black_bear}
      12: {curse: koala}
      13: {curse: raccoon}
      14: {curse: chinese_dragon}
      15: {curse: european_dragon}
      16: {curse: tyrannosaurus}
      17: {curse: brachiosaur}
      18: {curse: field_mouse}
      19: {curse: alligator}
      20: {curse: shark}
      21: {curse: koi}
      22: {curse: lobster}
      23: {curse: giant_octopus}
      24: {curse: lion}
      25: {curse: hedgehog}
      26: {curse: asura}
      27: {curse: bat}
      28: {curse: wharf_rat}
      29: {curse: ferret}
      30: {curse: squirrel}
      31: {curse: chipmunk}
      32: {curse: porcupine}
      33: {curse: piglet}
      34: {curse: wolverine}
      35: {curse: fox}
      36: {curse: puppy}
      37: {curse: wolf}
      38: {curse: cat}
      39: {curse: tiger}
      40: {curse: bull_yeti_crane_eel}
      41: {curse: moose}
      42: {curse: yeti}
      43: {curse: owl}
      44: {curse: raven}
      45: {curse: cabbit}
      46: {curse: eagle}
      47: {curse: wild_duck}
      48: {curse: turtle}
      49: {curse: eel}
      50: {curse: platypus}
      51: {curse: elephant}
      52: {curse: rhino}
      53: {curse: horse}
      54: {curse: cow}
      55: {curse: deer}
      56: {curse: kangaroo}
      57: {curse: griffon}
      58: {curse: phoenix}
      59: {curse: angel}
      60: {curse: garden_snake}
      61: {curse: python}
      62: {curse: giraffe}
      63: {curse: goat}
      64: {curse: chinchilla}
      65: {curse: urchin}
      66: {curse: giant_sloth}
      67: {curse: pelican}
      68: {curse: armadillo}
      69: {curse: bunny}
      70: {curse: ghost}
      71: {curse: devil}
      72: {curse: catoblepas}
      73: {curse: totoro}
      74: {curse: catbus}
      75: {curse: ape}
      76: {curse: crane}
      77: {curse: kingfisher}
      78: {curse: hippopotamus}
      79: {curse: chameleon}
      80: {curse: crocodile}
      81: {curse: zebra}
      82: {curse: jackal}
      83: {curse: peacock}
      84: {curse: parrot}
      85: {curse: mammoth}
      86: {curse: catgirl}
      87: {instead: An unused spring. Decide for yourself what drowned in it.}
      88: {instead: A giant form of the next curse rolled., further_rolls: 1}
      89: {instead: A tiny form of the next curse rolled., further_rolls: 1}
      90: {instead: Pick any curse.}
      91: {instead: Pick any curse and one twist on it.}
      92: {instead: Pick any curse and as many twists as you like.}
      93: {instead: Keep whichever of the curses rolled you prefer., further_rolls: 2}
      94: {instead: Keep whichever of the curses rolled you prefer., further_rolls: 3}
      95: {instead: The curses rolled take turns., further_rolls: 2}
      96: {instead: The curses rolled merge into one form., further_rolls: 2}
      97: {instead: The curses rolled merge into one form., further_rolls: 4}
      98: {instead: The Storyteller gives the next curse rolled a strange trigger., further_rolls: 1}
      99: {curse: spring_of_drown_akane}
      100: {instead: Chaos. Roll for a new form at every change.}
