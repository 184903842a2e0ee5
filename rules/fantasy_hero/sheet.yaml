sheet:
  hero: {show: [race, native_language, native_fluency, derived.mental_defense, extra_silver, budgets.points]}
  characteristics: {show: characteristics}
  figures: {show: figures}
  tracks: {show: [pools.body, pools.stun, pools.endurance]}
  conditions: {show: [conditions, spells_up]}
  powers:
    show: powers
    columns:
      Limitations: limitations
      Base: base
      Active: active_points
      Real: real_points
      Attack: attack_value
      Half phases: half_phases
  everyman: {name: Everyman skills, show: entries.everyman_skill, columns: {Roll: everyman_roll(this)}}
  skills: {name: Skills and perks, show: [skills, perks], lines: true}
  packages: {show: packages}
  disadvantages: {show: disadvantages, columns: [points]}
