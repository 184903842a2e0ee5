# The optional rule that turns starting allowances into freebies.

options:
  trade_in:
    name: Trading in
    text: A new character may give up starting points, for good, in return for more freebies.

kinds:
  trade:
    text: Something that a new character can give up. Nobody trades more than they start with.
    fields:
      worth: {type: number, name: Freebies gained}
    rulings: [printed_halves]

entries:
  trade:
    attribute_points:
      name: Traded attribute points
      text: Fewer points for attributes. What remains must still fit the priorities.
      worth: 4½
      rated: {max: starting_attribute_points}
      grants: [{add: -1, to: budgets.attribute_points}]
    technique_points:
      name: Traded technique points
      text: Fewer points for techniques.
      worth: 4
      rated: {max: role.technique_points}
      grants: [{add: -1, to: budgets.technique_points}]
    ability_points:
      name: Traded ability points
      text: Fewer points for abilities. What remains must still fit the priorities.
      worth: 1½
      rated: {max: starting_ability_points}
      grants: [{add: -1, to: budgets.ability_points}]
    background_points:
      name: Traded background points
      text: Fewer points for backgrounds.
      worth: 1
      rated: {max: starting_background_points}
      grants: [{add: -1, to: budgets.background_points}]
    health:
      name: Traded Health
      text: Less Health than the role gives.
      worth: 3
      rated: {max: role.health - 1}
      grants: [{add: -1, to: fuel.health}]
      rulings: [last_point_of_health]
    chi:
      name: Traded Chi
      text: Less Chi than the style gives.
      worth: 1/2
      rated: {max: style.chi}
      grants: [{add: -1, to: fuel.chi}]
    magic:
      name: Traded Magic
      text: Less Magic than the style gives.
      worth: 1/2
      rated: {max: style.magic}
      grants: [{add: -1, to: fuel.magic}]
    willpower:
      name: Traded Willpower
      text: Less Willpower than the role or the style gives.
      worth: 1/2
      rated: {max: role.willpower + style.willpower}
      grants: [{add: -1, to: fuel.willpower}]
    maneuver_points:
      name: Traded maneuver points
      text: Fewer points for basic maneuvers.
      worth: 3
      rated: {max: role.maneuver_points}
      grants: [{add: -1, to: budgets.maneuver_points}]
    special_maneuver:
      name: Traded special maneuver
      text: No free special maneuver at creation.
      worth: 9
      rated: {max: role.starting_special_maneuvers}
      grants: [{add: -1, to: budgets.starting_special_maneuver}]
    tokens:
      name: Traded tokens
      text: Fewer [[formulas.token_slots|token slots]], at every level.
      worth: 8
      rated: {max: role.starting_tokens}

formulas:
  trade_proceeds:
    text: The freebies gained by trading in.
    value: floor(sum(trade[allowance] * allowance.worth for allowance in trade))
    rulings: [trades_round_once]
  buy_back_price:
    text: The freebies that would replace one traded point, at list prices.
    inputs: {traded: trade}
    value: >-
      if traded == attribute_points then freebie_price(attribute)
      else if traded == technique_points then freebie_price(technique)
      else if traded == ability_points then freebie_price(ability)
      else if traded == background_points then freebie_price(background)
      else if traded == health then freebie_price(health)
      else if traded == maneuver_points then freebie_price(maneuver_point)
      else if traded == special_maneuver then freebie_price(special_maneuver)
      else if traded == tokens then bonus_token.price_in_freebies
      else freebie_price(other_fuel)

rulings:
  printed_halves:
    problem: Four figures are printed as "41/2", "11/2", "21/2" and "71/2".
    reading: They are 4½, 1½, 2½ and 7½.
  last_point_of_health:
    problem: Nothing stops a character from trading away all Health.
    reading: The last point cannot be traded.
  trades_round_once:
    problem: Trades are rounded down, but the book does not say whether singly or together.
    reading: Add up all the proceeds exactly, then round down once.

claims:
  trading_never_gains:
    text: At list prices, selling a point and buying it back never gains freebies.
    for: {traded: entries.trade}
    holds: traded.worth <= buy_back_price(traded)
