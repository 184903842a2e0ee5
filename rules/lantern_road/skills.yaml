kinds:
  skill:
    fields:
      attribute: attribute
    derived:
      bonus:
        text: What you add to a [[rolls.test|test]] of it.
        value: effective(skills[this]) + effective(attributes[attribute])

entries:
  skill:
    athletics: {attribute: might, text: "Climb a lamp post, swim a ford, hold a gate."}
    healing: {attribute: heart, text: Bind a wound or draw out the chill of the Gloam.}
    lore: {attribute: wits, text: Read a milestone or name the thing that left that track.}
    notice: {attribute: wits, text: See it before it sees you.}
    parley: {attribute: heart, text: "Talk to innkeepers, bandits and ghosts."}
    stealth: {attribute: grace, text: Go unseen and unheard.}
    survival: {attribute: wits, text: "Find food, shelter and the way back."}

formulas:
  is_class_skill:
    inputs: {skill: skill}
    value: any(skill in class.class_skills for class in classes where classes[class] > 0)
    reads: "{{ skill }} belongs to one of your classes"
  skill_price:
    text: The skill points that one rank costs.
    inputs: {skill: skill}
    value: if is_class_skill(skill) then 1 else 2
  skill_limit:
    text: The highest rank that you can have at your level.
    value: min(level + 1, 5)
    reads: "{{ min(level + 1, 5) }}"
  skill_bonus:
    text: What you add to a [[rolls.test|test]] of a skill.
    inputs: {skill: skill}
    value: effective(skill.bonus)
