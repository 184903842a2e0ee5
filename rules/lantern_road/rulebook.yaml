id: lantern_road
title: The Lantern Road
format: 1
version: "1.1"
text: |
  One road crosses the Gloam, and a thousand lamps keep it open. You are the people who walk it with oil
  and steel, relighting what the dark puts out.

  This is a small, complete game of classes and feats. It needs two six-sided dice, one more die for your
  weapon, and an evening. Begin with [[chapters.travellers]].
credits:
  - Written for Rulewright, as the game of its tutorial. Copy it to start a game of your own.
licence: The same as Rulewright's.
site:
  colour: "#9a5b00"
  menu:
    characters:
      name: Travellers
      pages: [stages, kinds.class, kinds.attribute, kinds.skill, kinds.feat, kinds.weapon, kinds.item, examples]
    in_play: [actions, turn_order, kinds.condition, kinds.foe]
    hidden: [kinds.feature, sections, budgets, checks, times, claims]

chapters:
  travellers: {name: Making a traveller, file: chapters/travellers.md}
  journeys: {name: On the road, file: chapters/journeys.md}
  fights: {name: Fights, file: chapters/fights.md}
  growing: {name: Between journeys, file: chapters/growing.md}
