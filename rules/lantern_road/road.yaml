rolls:
  road_dice:
    result: 2d6

tables:
  road_events:
    text: Draw once for each night on the road.
    key: {name: 2d6, from: 2, to: 12}
    roll: road_dice
    again: further_draws
    columns:
      event: text
      further_draws: {type: int, default: 0}
    rows:
      2: {event: Every lamp in sight goes out at once., further_draws: 2}
      3-4: {event: Gloam hounds have the party's scent.}
      5: {event: A ford is in flood or a bridge is down.}
      6-7: {event: A lamp is dark. Something has drunk its oil.}
      8: {event: A quiet night. Everyone regains 2 health.}
      9: {event: Bandits have put up a lamp of their own and want a toll.}
      10-11: {event: A lost traveller calls from just beyond the light.}
      12: {event: A snuffer walks the road in the shape of someone you know.}
