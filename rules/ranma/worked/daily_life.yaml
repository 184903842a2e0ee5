# Worked examples of tasks, luck, teaching and curses.

examples:
  - text: Ryu is a Horrible Cook, so his 6 successes become 1.
    roll: task
    sheet: sheets/karate.yaml
    inputs: {traits: [intelligence, cooking]}
    faces: &six [6, 7, 8, 9, 6, 7]
    gives: 1
    about: entries.flaw.horrible_cook
  - text: With magic to help, he keeps all 6.
    roll: task
    sheet: sheets/karate.yaml
    inputs: {traits: [intelligence, cooking], magical_aid: true}
    faces: *six
    gives: 6
    about: entries.flaw.horrible_cook
  - text: Momo's Cooking is an X, and succeeds even on dice that would botch.
    roll: task
    sheet: sheets/darling.yaml
    inputs: {traits: [cooking]}
    faces: [1, 1, 2, 2, 3, 3, 4, 4]
    gives: 1
    about: entries.token.made_perfect
  - text: Her Etiquette is an X too.
    roll: task
    sheet: sheets/darling.yaml
    inputs: {traits: [etiquette], difficulty: 8}
    faces: [2, 2, 3, 3]
    gives: 1
    about: entries.token.perfection_applied
  - text: It is no help with the impossible.
    roll: task
    sheet: sheets/darling.yaml
    inputs: {traits: [etiquette], difficulty: 9}
    faces: [2, 2, 3, 3]
    gives: 0
    about: entries.token.perfection_applied
  - text: An iron door needs 7 successes. Mei had 2, and gathers 3 more.
    action: attempt
    sheet: sheets/combatant.yaml
    state: {gained: {progress: 2}}
    inputs: {traits: [strength], goal: 7}
    faces: [6, 7, 8, 2]
    then: {pools.progress: 5}
  - text: Two more bring it down, and the count starts afresh.
    action: attempt
    sheet: sheets/combatant.yaml
    state: {gained: {progress: 5}}
    inputs: {traits: [strength], goal: 7}
    faces: [6, 7, 2, 2]
    then: {pools.progress: 0}
  - text: Ryu botches his scouting, and is found.
    action: attempt
    sheet: sheets/karate.yaml
    inputs: {traits: [perception, scout]}
    faces: [1]
    then: {conditions.discovered: true}
    about: entries.ability.scout

  - text: Tate's Good Luck has two rerolls left after this one.
    action: reroll
    sheet: sheets/kendo.yaml
    inputs: {luck: good_luck}
    then: {pools.lucky_rerolls: 2}
  - text: The Storyteller cannot call on Ryu's Bad Luck a fourth time.
    action: reroll
    sheet: sheets/karate.yaml
    state: {spent: {unlucky_rerolls: 3}}
    inputs: {luck: bad_luck}
    problems: [cannot_pay]
  - text: Momo's Fate Bonus is whole again in the next session.
    action: new_session
    sheet: sheets/darling.yaml
    state: {spent: {fated_rerolls: 3}}
    then: {pools.fated_rerolls: 3}

  - text: Ryu is a Brown Belt, and can teach Mei basic maneuvers.
    action: teach
    sheet: sheets/karate.yaml
    inputs: {pupil: sheets/combatant.yaml}
    gives: basic
  - text: Master Fude is a Black Belt, but Mei is not of her style.
    action: teach
    sheet: sheets/veteran.yaml
    inputs: {pupil: sheets/combatant.yaml}
    gives: basic
  - text: Ken is of an Anything-Goes school, so she can teach him special maneuvers too.
    action: teach
    sheet: sheets/veteran.yaml
    inputs: {pupil: sheets/improved.yaml}
    gives: special
  - text: Hana is only a White Belt, but she is Crazy, and so can teach anything to a Ruu Dynasty ghost.
    action: teach
    sheet: sheets/invented.yaml
    inputs: {pupil: sheets/ghost.yaml}
    gives: special
  - text: She can teach Mei nothing.
    action: teach
    sheet: sheets/invented.yaml
    inputs: {pupil: sheets/combatant.yaml}
    problems: [not_allowed]
  - text: Lin's point of Linguistics is a language.
    formula: count(languages)
    sheet: sheets/amazon.yaml
    gives: 1
    about: sections.languages

  - text: Cold water turns Sumire into a cat, with Strength 0 and Dexterity 4.
    action: splash
    sheet: sheets/gymnast.yaml
    inputs: {water: cold}
    then: {form.shape: Cat, effective(attributes.strength): 0, to_hit_pool(kick): 5}
  - text: Hot water turns her back.
    action: splash
    sheet: sheets/gymnast.yaml
    state: {form: {cursed_form: {shape: Cat, changes: 1}}}
    inputs: {water: hot}
    then: {form: own_form, effective(attributes.strength): 2}
  - text: Her curses take turns, so the next time she is a raven.
    action: splash
    sheet: sheets/gymnast.yaml
    state: {form: {own_form: {changes: 1}}}
    inputs: {water: cold}
    then: {form.shape: Raven}
  - text: Kaede rolls for a shape every time. Row 10 is the panda.
    action: splash
    sheet: sheets/cook.yaml
    inputs: {water: cold}
    faces: [1, 10]
    then: {form.shape: Panda}
