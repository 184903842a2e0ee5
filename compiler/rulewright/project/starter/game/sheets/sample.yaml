rulebook: $id
name: Robin
creation:
  aptitudes: {brawn: 1, guile: 3, learning: 1}
  knacks:
    - soft_step
    - bookworm: old maps
adventures:
  - earned: 10
    aptitudes: {brawn: 2}       # always the new rating
    knacks: [vanish]
