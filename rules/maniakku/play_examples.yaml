examples:
  - text: Peewee's 2 and a 5 win the quiz, against totals of 3 and 6.
    roll: open_contest
    inputs: {ratings: [2, 1, 1]}
    faces: [5, 2, 5]
    gives: 1
  - text: Two rivals share the best total, so nobody is ahead.
    roll: open_contest
    inputs: {ratings: [2, 1, 1]}
    faces: [1, 5, 5]
    gives: 0

  - text: Tanaka's Coolness of 3 and a 6 beat Goro's Popularity of 4 and a 4.
    roll: keep_cool
    sheet: sheets/tanaka.yaml
    inputs: {against: popularity, source: sheets/goro.yaml}
    faces: [6, 4]
    gives: resisted
  - text: Against a spell he rolls alone, and 3 and 4 fall short of the GM's 8.
    roll: keep_cool
    sheet: sheets/tanaka.yaml
    inputs: {against: focus, difficulty: 8}
    faces: [4]
    gives: swayed
  - text: Coolness is no help against Wealth.
    roll: keep_cool
    sheet: sheets/tanaka.yaml
    inputs: {against: wealth, source: sheets/goro.yaml}
    faces: []
    gives: cannot_resist

  - text: Mizuki's 4 and a 5 beat the 3 of Tanaka and Goro together and their 5. She chooses to hurt Goro.
    action: fight_round
    sheet: sheets/mizuki.yaml
    inputs: {opponents: [sheets/tanaka.yaml, sheets/goro.yaml], victim: 2}
    faces: [5, 5]
    gives: 1
    then: {"opponents[1].pools.prowess": 1, "opponents[2].pools.prowess": 1}
  - text: She loses to both of them, but is hurt only once. Her technique is gone all the same.
    action: fight_round
    sheet: sheets/mizuki.yaml
    state:
      spent: {technique: 1}
      calls: [{special_technique: {sort: fire, bonus: 2}}]
    inputs: {opponents: [sheets/tanaka.yaml, sheets/goro.yaml]}
    faces: [1, 5]
    gives: -1
    then: {pools.prowess: 3, pools.technique: 0, fighting_total: 3}
  - text: Goro joins his fire to Tanaka's.
    action: call_technique
    sheet: sheets/goro.yaml
    inputs:
      sort: fire
      bonus: 3
      allies: &fiery [{sheet: sheets/tanaka.yaml, state: {calls: [{special_technique: {sort: fire}}]}}]
    then: {pools.technique: 0, fighting_total: 5}
  - text: Ice would not mix with it.
    action: call_technique
    sheet: sheets/goro.yaml
    inputs: {sort: ice, allies: *fiery}
    problems: [not_allowed]
  - text: There is no second technique in one fight.
    action: call_technique
    sheet: sheets/goro.yaml
    state: {spent: {technique: 1}}
    inputs: {sort: punch}
    problems: [cannot_pay]
  - text: Mizuki was knocked out, and is soon herself again.
    action: recover
    sheet: sheets/mizuki.yaml
    state: {spent: {prowess: 4, technique: 1}}
    then: {pools.prowess: 4, pools.technique: 1}
