# Each way in which a rule can look at a pick once it is held. test_lookalikes.py adds the wares.
kinds:
  ware: {fields: {price: int, bulk: int, rare: bool}}
  knack: {}
entries:
  knack:
    haggler: {requires: wares.w1 or wares.w2}
    ascetic: {requires: not any(w.rare for w in wares)}
    porter: {grants: [{give: w3, to: wares}], bonuses: [{add: 1, to: room, when: wares.w4}]}
    plain: {}
sections:
  might: {number: int}
  wares: {pick: ware, limit: 6}
  spares: {pick: ware, entry_rules: false, quantity: true}
  knacks: {pick: knack}
  worn: {pick: ware, entry_rules: false, choices: {hand: bool}, requires: this in wares}
derived:
  room: 5 + might
  luck: 0
budgets:
  coins: {allowed: 6 + count(knacks)}
  turns: {allowed: 3, resets: step}
checks:
  load:
    rule: sum(w.bulk for w in wares) + sum(w.bulk * w.quantity for w in spares) <= effective(room)
    message: "You carry {{ sum(w.bulk for w in wares) }}."
  hands: count(w for w in worn where w.hand) <= 2
  rivals: not (wares.w5 and wares.w6)
stages:
  outfit:
    buy:
      might: {pay: {coins: 1}}
      wares: {pay: {coins: price}}
      spares: {limit: 2}
      knacks: {pay: {coins: "if wares.w7 then 0 else 1"}}
      worn: {}
  road:
    repeats: true
    any_order: true
    buy:
      wares: {pay: {turns: 1, coins: price}, requires: not rare or knacks.haggler}
      spares: {pay: {coins: price}, use_first: [{budget: turns}]}
      knacks: {}
      worn: {}
    sell: {wares: {}}
    checks: {hurry: "sum(w.bulk for w in step.wares) <= 4"}
