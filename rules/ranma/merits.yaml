# Advantages, paid for with flaws.

kinds:
  merit:
    text: A gift or a piece of good fortune. Most are played out and need no dice.
    fields:
      points: {type: int, min: 1}
    rulings: [repeated_flaws_and_merits]

checks:
  merits_are_paid_for:
    text: Merits may not come to more points than flaws, nor to more than {{ most_merit_points }}.
    about: merits
    rule: merit_points <= min(flaw_points, most_merit_points)
    shows:
      - {used: flaw_points, about: flaws}
      - {used: merit_points, of: "min(flaw_points, most_merit_points)"}
    message: >-
      Merits come to {{ merit_points }} points. They may pass neither the flaws, which come to
      {{ flaw_points }}, nor {{ most_merit_points }}.

formulas:
  merit_points:
    text: The points of all merits, apart from one that a style gives.
    value: sum(merit.points for merit in merits where not merit.granted)
  most_merit_points: 10
  rerolls_per_session: {text: How often luck or fate may force a new roll., value: 3}
  rival_damage_bonus: 1
  second_wind_willpower: 2
  is_enhanced:
    text: Whether the character has Enhanced Attribute for a trait.
    inputs: {trait: trait}
    value: any(merit.attribute == trait for merit in merits)
    reads: you have {{ entries.merit.enhanced_attribute }} for {{ trait }}
  enhanced_price:
    text: What one point of an enhanced attribute costs.
    inputs: {usual_price: number}
    value: ceil(usual_price / 2)
    rulings: [enhanced_attribute_price]

rulings:
  enhanced_attribute_price:
    problem: Enhanced Attribute halves a cost, but says neither which costs nor how to round.
    reading: >-
      It halves each point bought with freebies or experience, rounded up point by point, so one
      costs {{ enhanced_price(freebie_price(attribute)) }} freebies. Starting points are not affected.

entries:
  merit:
    acute_sense:
      text: One of your senses is unusually sharp.
      points: 1
      choices: {of: optional text}
      repeat: {per: of}
    ambidextrous:
      text: Either hand serves you equally well.
      points: 1
    boon_favour:
      name: Boon/Favour
      text: Somebody is in your debt.
      choices: {points: {type: int, min: 1, max: 3}, of: optional text}
      repeat: {per: of}
    owns_small_business:
      text: You run a shop, a stall or a restaurant.
      points: 3
    business_sense:
      text: You can smell a profit.
      points: 2
    calm_heart:
      text: Very little can ruffle you.
      points: 3
    code_of_honour:
      name: Code of Honour
      text: Firm principles guide and steady you.
      points: 1
    common_sense:
      text: You notice when a plan is plainly foolish.
      points: 1
    concentration:
      text: Distractions pass you by.
      points: 1
    danger_sense:
      text: Your neck prickles just before trouble strikes.
      choices: {points: {type: int, min: 2, max: 3}}
    daredevil:
      text: You are at your best when the risk is absurd.
      points: 3
    double_jointed:
      name: Double-Jointed
      text: You bend in ways that others cannot.
      points: 1
    enhanced_attribute:
      text: One attribute of yours grows easily, at [[formulas.enhanced_price|a lower price]].
      points: 3
      choices: {attribute: attribute}
      repeat: {per: attribute}
      rulings: [enhanced_attribute_price]
    huge_size:
      text: You are more than eight feet tall.
      points: 4
    iron_will:
      text: Once your mind is made up, nothing bends it.
      points: 3
    light_sleeper:
      text: The faintest sound has you awake and ready.
      points: 2
    good_luck:
      text: You can redo {{ rerolls_per_session }} of your rolls a session.
      points: 3
    perfect_balance:
      text: You almost never lose your footing.
      points: 3
    pitiable:
      text: People feel an urge to look after you.
      points: 1
    prestigious_relative:
      text: An admired member of the family opens doors for you.
      points: 1
    reputation:
      text: Your good name arrives before you do.
      points: 2
    self_confident:
      name: Self-Confident
      text: You trust yourself, with reason.
      points: 2
    true_love:
      text: The thought of one person carries you through anything.
      points: 3
    photographic_memory:
      text: What you have seen once, you keep.
      points: 3
    loveable:
      text: It is hard to stay cross with you.
      points: 2
    fearless:
      text: Nothing scares you.
      points: 3
    perfect_timing:
      text: You turn up exactly when you should.
      points: 1
    aura_of_authority:
      name: Aura of Authority
      text: People obey you before they wonder why.
      points: 3
    cast_iron_stomach:
      name: Cast-Iron Stomach
      text: You can live on bark, gravel or even what Akane cooks.
      points: 4
    rival:
      text: Against one opponent, named as on their sheet, you deal +{{ rival_damage_bonus }} damage.
      points: 2
      choices: {of: optional text}
      repeat: {per: of}
      bonuses:
        - add: rival_damage_bonus
          to: wound.damage_modifier
          when: given(of) and alike(target.name, of)
    empathy:
      text: You share the feelings of one particular person or companion.
      points: 3
      choices: {of: optional text}
      repeat: {per: of}
    inspires_fear_awe:
      name: Inspires Fear/Awe
      text: Your mere presence makes people step back.
      points: 3
    second_wind:
      text: >-
        One time each session, {{ second_wind_willpower }} Willpower puts you back on your feet with
        all but your aggravated damage healed.
      points: 4
      excludes: [background.ghost]
    unstoppable:
      text: >-
        You heal twice as fast, so ordinary wounds are gone in
        {{ healing_minutes(unstoppable = true) }} minutes.
      points: 4
      rulings: [printed_halves]
    desperation:
      text: When your Health runs out, you still get one more round to act.
      points: 5
    strong_sense_of_justice:
      name: Strong Sense of Justice
      text: You know right from wrong, and act on it.
      points: 1
    ghost_sense:
      text: You can tell when spirits are about, and where.
      points: 3
