rulebook: orchard
name: Hazel
apprenticeship:
  skills: {botany: 2}
  crafts: [pruning, grafting]
