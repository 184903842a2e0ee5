id: windfall
title: Windfall Years
extends: ./orchard
entries:
  craft:
    drying: {season: autumn, days: 1}
change:
  entries.craft.pressing.days: 6
  stages.mastery.buy.skills.pay.days: 4 * new
  tables.yields.rows.1-2: None at all
remove: [entries.craft.blending]
