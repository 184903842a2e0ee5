rulebook: maniakku
name: Goro
notes: Captain of the sumo club, and much admired for it.
creation:
  attributes: {strength: 5, popularity: 4, wealth: 1}
