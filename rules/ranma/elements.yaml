# What the Elemental background can command.

kinds:
  cycle:
    name: Element cycle
    text: A ring of elements, each weak to the next.
  element:
    text: The charted elements are samples. A sheet may name one of its own.
    custom: true
    fields:
      cycle: {type: optional cycle, custom: false}
      weak_to: {type: optional element, custom: false, name: Weak to}

entries:
  cycle:
    traditional: {text: The four elements of the old philosophers.}
    spirit: {text: Powers that are felt more than seen.}
    aligned: {text: Principles by which the world is ordered.}
    mathematical: {text: The framework of reality itself.}
    biblical: {text: Powers of heaven and hell.}

  element:
    fire: {cycle: traditional, weak_to: water, text: Flame and heat.}
    water: {cycle: traditional, weak_to: earth, text: Waves and rain.}
    earth: {cycle: traditional, weak_to: air, text: Soil and stone.}
    air: {cycle: traditional, weak_to: fire, text: Breeze and gale., rulings: [wind_is_air]}

    love: {cycle: spirit, weak_to: force, text: The pull of the heart.}
    force: {cycle: spirit, weak_to: electricity, text: Raw unseen pressure.}
    electricity: {cycle: spirit, weak_to: shadow, text: Sparks and lightning.}
    shadow: {cycle: spirit, weak_to: love, text: Gloom and darkness.}

    law: {cycle: aligned, weak_to: chaos, text: Order and binding rules.}
    chaos: {cycle: aligned, weak_to: neutrality, text: Chance and upheaval.}
    neutrality: {cycle: aligned, weak_to: justice, text: The calm between extremes.}
    justice: {cycle: aligned, weak_to: law, text: Reward and retribution.}

    paradox: {cycle: mathematical, weak_to: logic, text: What cannot be and yet is.}
    logic: {cycle: mathematical, weak_to: infinity_space, text: Cold necessity.}
    infinity_space:
      {name: Infinity/Space, cycle: mathematical, weak_to: time, text: Distance without end.}
    time: {cycle: mathematical, weak_to: paradox, text: Haste and delay.}

    demonic: {cycle: biblical, weak_to: angelic, text: The malice of the pit.}
    angelic: {cycle: biblical, weak_to: poison, text: Grace from on high.}
    poison: {cycle: biblical, weak_to: radiant, text: Venom and blight.}
    radiant: {cycle: biblical, weak_to: demonic, text: Searing pure light.}

formulas:
  is_earthbound:
    text: Whether the character's Elemental background comes from [[terrato]].
    value: style == terrato and alike(style.bonus, "earth elemental")
  own_element:
    text: The element that a character commands.
    gives: element
    value: if is_earthbound then earth else sections.element
  elemental_soak_modifier:
    text: Added when soaking your own element, and taken off when soaking its weakness.
    value: 1

rulings:
  wind_is_air:
    name: Wind is Air
    problem: The background speaks of Wind, and the chart of Air.
    reading: They are one element, called Air.

claims:
  cycles_close:
    text: Following the weaknesses from any charted element leads back to it in four moves.
    for: {first: entries.element}
    holds: first.weak_to.weak_to.weak_to.weak_to == first
