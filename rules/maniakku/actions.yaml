times:
  round: {}
  fight: {ends: round}

pools:
  prowess:
    text: With none left, a fighter is out cold.
    max: combat_prowess
    resets: fight
  technique: {name: Special technique, max: 1, resets: fight, rulings: [special_techniques]}

kinds:
  call:
    text: What a fighter announces before a round.

entries:
  call:
    special_technique:
      choices:
        sort: &sort {type: text, text: "Such as fire, ice, a punch or an area attack."}
        bonus: &bonus {type: int, default: 0, text: What the GM lets it add to the roll.}

actions:
  call_technique:
    name: Call a technique
    text: It is spent even if you lose the round.
    inputs:
      sort: *sort
      bonus: *bonus
      allies: {type: optional list of character, text: Those who fight on your side.}
    requires:
      - &conscious
        rule: pools.prowess > 0
        message: "{{ self.name }} is out cold."
        reads: you are not out cold
      - rule: all(all(call.sort == sort for call in ally.calls) for ally in allies)
        message: An ally has called a technique of another sort, and the two do not mix.
        reads: no ally has called a technique of another sort in this round
    costs: {technique: 1}
    effects:
      - give: special_technique
        to: calls
        with: {sort: sort, bonus: bonus}
        reads: for this round you have a {{ special_technique }} of that sort, with that bonus
  fight_round:
    name: Fight a round
    text: One fighter meets one opponent or a whole group. It gives 1 for a win, -1 for a loss and 0 for a tie.
    inputs:
      opponents: list of character
      victim: {type: int, min: 1, default: 1, text: "Which of them you hurt if you win, counted from 1."}
      die: {name: Die size, type: int, default: 10, min: 1}
    requires:
      - *conscious
      - rule: opponents[victim].pools.prowess > 0
        message: Choose a victim who is still standing.
        reads: the victim is still standing
    let:
      theirs: group_prowess([on(opponent, fighting_total) for opponent in opponents])
      outcome: contest(fighting_total, theirs, die)
    effects:
      - do: take_a_hit
        by: "opponents[victim]"
        when: outcome > 0
        reads: if you win, the victim takes a hit
      - {do: take_a_hit, when: outcome < 0, reads: "if you lose, you take a hit"}
      - {pass: round}
      - pass: round
        by: opponent
        for: opponent in opponents
        reads: the round passes for each opponent too
    result: outcome
    rulings: [tied_rounds]
  recover:
    text: A short break after the fight makes anyone as good as new.
    effects: [{pass: fight}]
  take_a_hit:
    inner: true
    effects:
      - {lose: damage_per_round, from: prowess}
      - {say: "{{ self.name }} is out cold.", when: pools.prowess == 0}
