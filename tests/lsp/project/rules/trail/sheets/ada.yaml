rulebook: trail
creation: {notes: <odd>, attributes: {legs: 2}, feats: [sprint, leap]}
