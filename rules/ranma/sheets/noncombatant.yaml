rulebook: ranma
name: Chiyo
notes: She runs the school's betting pool, and has never needed to throw a punch.

creation:
  role: noncombatant
  attributes:
    strength: 1
    dexterity: 3
    stamina: 2
    charisma: 3
    manipulation: 5
    appearance: 3
    perception: 3
    intelligence: 4
    wits: 2
  abilities: {expression: 3, sense_deception: 4, bookie: 4, finance: 4, law: 3, investigation: 2}
  techniques: {block: 1, taunt: 4}
  backgrounds: {contacts: 3, resources: 2}
  flaws:
    - obsession: money
    - enemy: {points: 3, of: the kendo club}
  merits:
    - business_sense
    - boon_favour: {points: 3, of: the principal}
  tokens:
    - background_enhancement: contacts
    - source: {abilities: {finance: 1}, backgrounds: {resources: 2}, fuel: {health: 1}}
  specializations:
    - manipulation: haggling
  weapons: [schoolbags]

freebies:
  abilities: {etiquette: 2}
  backgrounds: {fame: 3}
  levels: [background_character]
  fuel: {health: 10, willpower: 9}
  tokens:
    - practice: bookie
  maneuvers: [malletspace]
