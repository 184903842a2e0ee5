actions:
  take_a_hit:
    name: Take a hit
    text: Work out the Body and the Stun that get through, and lose them.
    inputs:
      damage: {type: int, min: 0, text: What the dice of the attack show.}
      defense: {type: int, min: 0, default: 0}
      stun_multiplier: {type: number, default: 1}
      body_multiplier: {type: number, default: 1}
    let:
      body_lost: body_taken(damage, defense, body_multiplier)
      stun_lost: stun_taken(damage, stun_multiplier, defense, body_lost)
    effects: [{do: suffer, with: {body_lost: body_lost, stun_lost: stun_lost}}]
  take_a_throw:
    name: Take a throw
    text: Give the Body and the Stun that would get through. It gives whether your skill roll is made.
    inputs:
      body_lost: {type: int, min: 0}
      stun_lost: {type: int, min: 0}
      dice: {type: int, min: 0, text: How many dice of damage the throw does.}
      skill: {type: "optional one of acrobatics, breakfall", text: One or the other.}
      skill_roll: {type: int, default: 0, text: The number to roll at or under.}
    let:
      upright: skill == acrobatics and margin(skill_roll - keep_footing_penalty) >= 0
      softened: skill == breakfall and margin(skill_roll - breakfall_penalty(dice)) >= 0
    effects:
      - {give: prone, to: conditions, when: not upright}
      - do: suffer
        with:
          body_lost: if softened then breakfall_damage(body_lost) else body_lost
          stun_lost: if softened then breakfall_damage(stun_lost) else stun_lost
        reads: you suffer the Body and the Stun, or half of each if you broke your fall
    result: upright or softened
  heal:
    text: Apply a healing Aid that has been cast, or an item. It gives the points that come back.
    inputs:
      target: character
      points: {type: int, min: 0}
      mends: {type: "one of body, stun", default: body}
      best_heal: {type: int, min: 0, text: The most that the group's best heal can give.}
      source: {type: "one of spell, major_spell, item", default: spell}
    requires: {rule: not target.conditions.dead, message: "It is too late for {{ target.name }}."}
    let:
      missing: if mends == body then target.pools.body.spent else target.pools.stun.spent
      aided: if mends == body then target.pools.body_aided else target.pools.stun_aided
      allowed: if source == item then points else max(0, best_heal - aided)
      mended: min(points, missing, allowed)
    effects:
      - {gain: mended, to: target.body, when: mends == body}
      - {gain: mended, to: target.stun, when: mends == stun}
      - {gain: mended, to: target.body_aided, when: mends == body and source != item}
      - {gain: mended, to: target.stun_aided, when: mends == stun and source != item}
      - {remove: bleeding, from: target.conditions, when: source != item}
      - remove: it
        from: target.conditions
        for: it in target.conditions where it == disabled
        when: source == major_spell
        reads: a major spell ends the target's {{ disabled }} condition
    result: mended
    rulings: [respite]
  stop_bleeding:
    text: Make a [[paramedic]] roll. It gives whether the bleeding stops.
    inputs:
      target: character
      skill_roll: {type: optional int, text: "Your Paramedic roll, if it is not the everyman one."}
    requires: {rule: target.conditions.bleeding, message: "{{ target.name }} is not bleeding."}
    let: {stopped: "margin(if given(skill_roll) then skill_roll else everyman_roll(paramedic)) >= 0"}
    effects: [{remove: bleeding, from: target.conditions, when: stopped}, {do: exert, with: {effort: 0}}]
    result: stopped
  recover:
    inputs: {waited: {type: bool, default: false, text: The wait on the base game's chart is over.}}
    requires:
      - not conditions.dead
      - rule: waited or unconsciousness_level(pools.stun, characteristics.con) == 0
        message: Stun is below minus CON, so the next recovery has to wait.
    effects:
      - {gain: figures.recovery, to: stun}
      - {gain: figures.recovery, to: endurance, when: pools.body > 0}
  exert:
    text: Pay for an action. With no Body left it costs Stun, and 1 at least.
    inputs:
      effort: {type: int, min: 0, text: "Its Endurance, or the Stun that the base game asks in place of that."}
    costs: {endurance: if pools.body > 0 then effort else 0}
    effects: [{do: lose_stun, with: {points: "max(1, effort)"}, when: pools.body <= 0}]
  mark:
    name: Mark a condition
    inputs: {condition: pick of condition}
    effects:
      - {give: condition, to: conditions}
      - remove: spell
        from: spells_up
        for: spell in spells_up where incantations in spell.limitations
        when: conditions.silenced
        reads: if you are {{ silenced }}, your spells that need {{ incantations }} end
  end_effect:
    name: End a condition or spell
    inputs: {condition: optional owned conditions, spell: optional owned spells_up}
    effects: [{remove: condition, from: conditions}, {remove: spell, from: spells_up}]
  end_phase: {name: End the phase, effects: [{pass: phase}]}
  end_turn:
    name: End the turn
    text: Take it after segment 12.
    effects:
      - {lose: bleeding_per_turn, from: body, when: conditions.bleeding and not is_dying}
      - {give: dead, to: conditions, when: is_dying}
      - {remove: bleeding, from: conditions, when: is_dying}
      - {pass: turn}
  respite:
    name: Take a respite
    text: Impairing wounds fade, and Aid can work afresh.
    effects: [{pass: respite}]
  suffer:
    inner: true
    inputs: {body_lost: int, stun_lost: int}
    let:
      hurt: wound(body_lost, characteristics.body)
      can_mend: hurt == disabling and margin(figures.con_roll) >= 0
    effects:
      - {lose: body_lost, from: body}
      - {do: lose_stun, with: {points: "max(body_lost, stun_lost)"}}
      - {set: "endurance_left(pools.endurance, pools.body)", to: endurance}
      - give: bleeding
        to: conditions
        when: body_lost > 0 and is_bleeding(pools.body)
        reads: if you lose Body and have none left, you are {{ bleeding }}
      - {give: impaired, to: conditions, lasts: {respite: 1}, when: hurt == impairing}
      - {give: disabled, to: conditions, when: can_mend}
      - {give: permanently_disabled, to: conditions, when: hurt == disabling and not can_mend}
  lose_stun:
    inner: true
    inputs: {points: int}
    effects:
      - {lose: points, from: stun}
      - remove: spell
        from: spells_up
        for: spell in spells_up where spell.power == armor and not spell.continuing_charge
        when: not is_conscious
        reads: >-
          if you are unconscious, your {{ armor }} spells end, unless they run on a continuing charge

formulas:
  is_dying:
    text: Whether you will be dead after segment 12, unless you are healed first.
    value: is_dead(pools.body, characteristics.body)
