road:
  calling: sailor
  stats: {wits: 12}
  traits: {vigour: d10}
  skills: {lore: Good}
  crafts: [climb, swim]
  boons: [arm, heart, bear, mouse, dazzled, winded, girdle, maul, collar, elated, whetstone]
  knacks: [{homeland: marsh}, brawny]
  weapons: [axe, {axe: 3}]
  gear:
    - {pack: red}
    - {pack: blue}
    - {anvil: {inside: {pack: {label: blue}}}}
    - shield
    - {name: Old Lamp, weight: 2}
  held: [{shield: {hand: left}}, Old Lamp]
  runes: [{keen: {blade: {axe: {plus: 3}}}}]
