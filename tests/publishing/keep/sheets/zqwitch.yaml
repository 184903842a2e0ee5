name: Zqwitch
creation: {feats: [parry, zqhex], zqcurses: [zqrot]}
