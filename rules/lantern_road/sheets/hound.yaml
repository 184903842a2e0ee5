rulebook: lantern_road
name: Gloam hound
start: {foe: gloam_hound}
