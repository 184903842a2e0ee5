sheet:
  student: {show: [combat_prowess, budgets.experience]}
  tracks: {show: [pools.prowess, pools.technique]}
  attributes: {show: attributes, lines: true}
  special_attributes: {show: special_attributes}
  calls: {name: Called this round, show: calls}
