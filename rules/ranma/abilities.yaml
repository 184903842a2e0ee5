# What a character has learned, outside the martial arts.

kinds:
  ability:
    plural: Abilities
    text: A field in which the character has some expertise, added to an attribute for a roll.
    fields:
      category: category
      suggested_areas: {type: list of text, name: Suggested specializations}

formulas:
  insight_rounds: {text: How long a fighter must be watched before Insight applies., value: 3}

entries:
  ability:
    alertness:
      text: Catching what goes on nearby without having to look for it.
      category: talents
      suggested_areas: [paranoia, ambushes, point guard]
    awareness:
      text: Sensing the auras, spirits, illusions and shapeshifters that others overlook.
      category: talents
      suggested_areas: [aura reading, spirits]
    dodge:
      text: Being elsewhere when the blow lands, whether or not it was meant for you.
      category: talents
      suggested_areas: [sidestep, duck, dive away]
    expression:
      text: Putting a thought across, in speech, verse or any other form.
      category: talents
      suggested_areas: [poetry, music, improv]
    games:
      text: Knowing the rules of sports, cards and board games, and playing them well.
      category: talents
      suggested_areas: [a specific sport, contact sports, board games]
    insight:
      text: Reading someone's strengths and habits after {{ insight_rounds }} rounds of watching.
      category: talents
      suggested_areas: [fighters, senseis, announcers]
    intimidation:
      text: Cowing people, with a quiet hint or a raised fist.
      category: talents
      suggested_areas: [veiled threats]
    intuition:
      text: A detective's knack for seeing how stray facts fit. There is nothing psychic in it.
      category: talents
      suggested_areas: [sudden inspiration, gambling]
    search:
      text: Combing a place until you find what you want.
      category: talents
      suggested_areas: [people, concealed doors and objects]
    sense_deception:
      text: Hearing the lie in what someone tells you.
      category: talents
      suggested_areas: [interrogation]
    hiding:
      text: Picking a good spot and keeping still in it. To move unseen, use [[stealth]].
      category: talents
      suggested_areas: [urban, natural settings, behind others]
    mystic_awareness:
      text: Feeling when magic is near, and who is working it.
      category: talents
      suggested_areas: [a specific spell or school, long-term spells]
    juggling:
      text: Keeping many things aloft, and snatching thrown ones out of the air.
      category: talents
      suggested_areas: [balls, weapons, over five items]
    scout:
      text: Going ahead of your group to spy out the land. On a botch, you are the one found.
      category: talents
      suggested_areas: [wilderness, espionage, trailing]
    ley_tracking:
      text: Following the earth's currents of Chi to wherever they are disturbed.
      category: talents
      suggested_areas: [Chi disruptions, dowsing]

    acrobatics:
      text: Flips, rolls and vaults that turn momentum to your use.
      category: skills
      suggested_areas: [tumbling, martial arts, enhanced jumping and falling]
    blind_fighting:
      text: Placing an unseen foe by noise, moving air or Chi.
      category: skills
      suggested_areas: [dueling, indoors, multiple foes]
    climbing:
      text: Scaling heights calmly, with ropes or bare hands.
      category: skills
      suggested_areas: [cliffs, free climbing, rappelling]
    disguise:
      text: Passing for someone else with clothes, paint and whatever is to hand.
      category: skills
      suggested_areas: [a specific person, social class]
    etiquette:
      text: Behaving correctly on formal occasions.
      category: skills
      suggested_areas: [dining, business, religion]
    meditation:
      text: Stilling yourself so that nothing breaks your concentration.
      category: skills
      suggested_areas: [relaxation, memory recall]
    misdirection:
      text: Making people watch the wrong hand.
      category: skills
      suggested_areas: [theft, confusion]
    stealth:
      text: Moving without drawing an eye or an ear.
      category: skills
      suggested_areas: [hiding in shadows, moving on floors, opening doors]
    survival:
      text: Staying alive far from shops and roofs.
      category: skills
      suggested_areas: [a specific environment, food, shelter]
    swimming:
      text: Staying afloat, staying under, and perhaps diving with tanks.
      category: skills
      suggested_areas: [diving, rescue, scuba]
    bookie:
      text: Placing winning bets, and keeping the book on other people's.
      category: skills
      suggested_areas: [races, fights, sports]
    cooking:
      text: Making meals that are safe, and even pleasant, to eat.
      category: skills
      suggested_areas: [a specific country, a food group]
    repairs:
      text: Mending walls, clothes and vehicles. Building new ones takes [[engineering]].
      category: skills
      suggested_areas: [sewing, automotive, structural]
    gardening:
      text: Raising plants, from rice fields to hybrids and bonsai.
      category: skills
      suggested_areas: [farming, flowers, bonsai]
    explosives:
      text: Mixing, timing and defusing things that go bang. Firearms are not covered.
      category: skills
      suggested_areas: [bombs, chemicals, disarming]
    detect_traps:
      text: Spotting and disabling traps, along with simple locks and hidden doors.
      category: skills
      suggested_areas: [triggers, lockpicking, concealed doors]
    wall_walking:
      text: Treating a wall, or even a ceiling, as one more floor.
      category: skills
      suggested_areas: [wall combat, ceilings]

    culture:
      text: The old arts and customs of Japan.
      category: knowledges
      suggested_areas: [Zen, the tea ceremony, bushido]
    finance:
      text: Bookkeeping, markets and where the money really goes.
      category: knowledges
      suggested_areas: [accounting, hiding money]
    history:
      text: What happened long ago, and why.
      category: knowledges
      suggested_areas: [a specific period or theme, military history]
    geography:
      text: Where places are, who rules them and roughly who lives there.
      category: knowledges
      suggested_areas: [cultural, topographical]
    linguistics:
      text: Each point is another language that you can at least get by in.
      category: knowledges
      suggested_areas: [technical writing, dead languages, a language group]
    medicine:
      text: Treating the hurt, from bandages at first to a doctor's craft later.
      category: knowledges
      suggested_areas: [first aid, setting bones]
    mysteries:
      text: Knowing which tales of monsters, ghosts and sorcery are true.
      category: knowledges
      suggested_areas: [magic, lost civilizations, Jusenkyo]
    style_lore:
      text: A working idea of what rival schools can do, and what they cannot.
      category: knowledges
      suggested_areas: [a specific style, a specific technique]
    toxicology:
      text: Brewing, delivering and sometimes curing poisons, deadly or merely awkward.
      category: knowledges
      suggested_areas: [herbal, ingested]
    traditional_medicine:
      text: The needles, herbs and pressure points of Eastern healing.
      category: knowledges
      suggested_areas: [shiatsu, herbalism, acupuncture, moxibustion]
    obscure_facts:
      text: A hoard of trivia that now and then turns out to matter.
      category: knowledges
      suggested_areas: [a specific time, a specific area]
    elemental_mystic_lore:
      name: Elemental/Mystic Lore
      text: The theory of spells and elements. It gives no power to use them.
      category: knowledges
      suggested_areas: [a specific element, a school of spells]
    engineering:
      text: Designing buildings and machines, and seeing where they are weak or broken.
      category: knowledges
      suggested_areas: [architectural, mechanical, electrical]
    law:
      text: Statutes and courts, at home and abroad.
      category: knowledges
      suggested_areas: [criminal, civil, Interpol, laws of war]
    investigation:
      text: Methodical research and a trained eye for clues.
      category: knowledges
      suggested_areas: [sleuthing, crime lab, conspiracy theory]
