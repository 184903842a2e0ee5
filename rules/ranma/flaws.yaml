# Weaknesses, which pay for merits. Where a flaw has a range, the player chooses its `points`.

kinds:
  flaw:
    text: A weakness or a running joke. Most are played out and need no dice.
    fields:
      points: {type: int, min: 1}
    rulings: [repeated_flaws_and_merits]

formulas:
  flaw_points: sum(flaw.points for flaw in flaws)
  horrible_cook_penalty: {text: The successes that a Horrible Cook loses., value: 5}

rulings:
  repeated_flaws_and_merits:
    problem: Some flaws and merits are about someone or something. Can one be taken twice?
    reading: Yes, for a different subject each time. Leaving the subject open counts as one.

entries:
  flaw:
    absent_minded:
      name: Absent-Minded
      text: Names, errands and appointments slide right out of your head.
      points: 3
    allergies:
      text: Something harmless to others makes you sneeze, itch or worse.
      choices: {points: {type: int, min: 1, max: 3}, of: optional text}
      repeat: {per: of}
    amnesiac:
      text: Your own past is a blank to you.
      points: 2
    bad_vision:
      text: Without glasses you declare your love to lamp posts.
      points: 2
    compulsion:
      text: There is one thing that you cannot stop yourself doing.
      points: 1
      choices: {of: optional text}
      repeat: {per: of}
    easily_confused:
      text: A complicated situation leaves you far behind.
      points: 2
    cursed:
      text: You labour under a curse that has nothing to do with Jusenkyo.
      choices: {points: {type: int, min: 1, max: 5}}
    dark_secret:
      text: You would be ruined if a certain fact came out.
      points: 1
    enemy:
      text: Someone is out to get you.
      choices: {points: {type: int, min: 1, max: 5}, of: optional text}
      repeat: {per: of}
    hard_of_hearing:
      name: Hard of Hearing
      text: You miss or mishear much of what is said.
      points: 1
    hatred:
      text: One person or thing drives you to fury.
      points: 3
      choices: {of: optional text}
      repeat: {per: of}
    infamous_relative:
      text: A villain in the family stains your name.
      points: 1
    insane_relative:
      text: One of your kin is quite mad.
      points: 1
    intolerance:
      text: You have no patience at all with a certain person or thing.
      points: 1
      choices: {of: optional text}
      repeat: {per: of}
    low_self_image:
      name: Low Self-Image
      text: You expect to fail, and say so.
      points: 2
    bad_luck:
      text: The Storyteller can have you redo {{ rerolls_per_session }} rolls a session.
      points: 3
    mistaken_identity:
      text: People keep taking you for somebody else.
      points: 1
    obsession:
      text: Your thoughts always circle back to one person or thing.
      points: 2
      choices: {of: optional text}
      repeat: {per: of}
    overconfident:
      text: No challenge ever looks too big to you.
      points: 1
    phobia:
      text: One thing frightens you beyond all reason.
      choices: {points: {type: int, min: 1, max: 3}, of: optional text}
      repeat: {per: of}
    very_short:
      text: You stand about knee-high, as Happosai does.
      points: 1
    shy:
      text: Attention makes you tongue-tied.
      points: 1
    stupidity:
      text: You blunder, and may be held to whatever foolish thing you said or did.
      choices: {points: {type: int, min: 1, max: 5}}
    relatives_resentment:
      name: Relative's Resentment
      text: Someone in the family bears you a grudge.
      points: 1
    speech_impediment:
      text: Your words come out hard to follow.
      points: 1
    vengeance:
      text: You have a score to settle, and it comes first.
      points: 2
      choices: {of: optional text}
      repeat: {per: of}
    weak_willed:
      name: Weak-Willed
      text: You give in under the slightest pressure.
      points: 2
    bad_direction_sense:
      text: Like Ryoga, you can get lost on the way to the next room.
      choices: {points: {type: int, min: 1, max: 5}}
    bad_timing:
      text: You walk in at the worst possible moment.
      points: 1
    meddlesome_relative:
      text: A family member insists on running your life.
      points: 1
    venus_curse:
      text: Unwanted suitors chase you wherever you go.
      choices: {points: {type: int, min: 2, max: 4}}
    ward:
      text: Someone depends on you to keep them safe.
      points: 3
    abductee:
      text: You are kidnapped over and over.
      points: 4
    crazy:
      text: Your grip on reality is loose.
      choices: {points: {type: int, min: 2, max: 5}}
    cute_syndrome:
      text: Like Azusa, you must own and name anything adorable.
      choices: {points: {type: int, min: 3, max: 4}}
    horrible_cook:
      text: Unless magic helps, your cooking loses {{ horrible_cook_penalty }} successes.
      points: 3
      bonuses:
        - add: horrible_cook_penalty
          to: task.spoilt
          when: cooking in traits and not magical_aid
      rulings: [spoilt_cooking]
    heavy_sleeper:
      text: A brawl in your bedroom would not wake you.
      points: 2
    mechanical_curse:
      text: Machines fall apart in your hands.
      points: 3
    lovers_insanity:
      name: Lover's Insanity
      text: Near your beloved you lose your wits, as Dr. Tofu does.
      points: 4
    power_item:
      text: Your special maneuvers work only while you have one particular object.
      points: 4
      requires: {rule: role == combatant, message: Only a combatant can depend on a Power Item.}
    ravenous_hunger:
      text: You are always starving, and food comes before sense.
      points: 2
    suggestible:
      text: Any idea put to you sounds like a good one.
      points: 3
    oblivious:
      text: Like Kasumi, you fail to notice the mayhem around you.
      points: 4
    tame:
      text: You will fight only when a life is at stake.
      points: 3
    nervous_tick:
      text: A twitch gives you away under stress.
      points: 1
    overprotective:
      text: You guard someone or something far more than is wanted.
      points: 2
      choices: {of: optional text}
      repeat: {per: of}
    paranoid:
      text: You see a plot behind everything.
      points: 2
    interference:
      text: You cannot keep out of one person's or one group's affairs.
      points: 2
