kinds:
  style:
    text: A martial art. The DM builds one from any maneuvers, and may skip ranks.
    custom: true
    fields:
      maneuvers: list of maneuver

entries:
  style:
    ninjutsu:
      text: Its principal method is [[movement]].
      maneuvers: [circle_kick, backward_kick]
      rulings: [lost_ninjutsu_list]
