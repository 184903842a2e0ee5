name: Guard
creation: {feats: [parry, riposte]}
