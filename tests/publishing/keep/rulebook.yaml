# Every word of a secret here has "zq" in it, so that one search finds any leak.
title: The Keep
version: "1.0"
text: >
  Welcome to the keep.
  ::: secret
  The zqsteward is a spy.
  :::
  Wipe your feet.
site:
  menu:
    places: [gate, zqcellar]
    zqhorrors: {name: Zqhorrors, pages: [kinds.zqcurse, feat.zqhex]}
chapters:
  gate: {file: gate.md}
  zqcellar: {file: zqcellar.md, secret: true}
kinds:
  feat:
    fields: {cost: int, motto: optional text}
    derived:
      zqdoom: {value: cost * 2, secret: true}
  zqcurse: {secret: true, text: Zqlaid by the witch.}
entries:
  feat:
    parry: {cost: 1, text: "Turns a blow. ::: secret Not a [[zqhex]]. ::: Mostly."}
    riposte: {cost: 2, secret: false}
    zqhex:
      secret: true
      name: Zqwithering Word
      formerly: [zqjinx]
      cost: 3
      excludes: riposte
      text: "![A zqsign](zqsign.svg)"
      credit: {source: Zqtome}
      rulings: [zqwhy]
  zqcurse:
    zqrot: {}
paths:
  feat:
    - [parry, riposte]
    - [parry, zqhex]
sections:
  feats: {pick: feat}
  zqcurses: {pick: zqcurse, secret: true}
budgets: {points: {allowed: 6}}
stages:
  creation:
    buy:
      feats: {pay: {points: cost}}
      zqcurses: {}
tables:
  noise:
    key: {type: feat}
    rows: {parry: 1, riposte: 2, zqhex: 0}
  zqvisitors: {secret: true, key: {from: 1, to: 2}, value: text, roll: zqcoin, rows: {1: zqghost, 2: zqrat}}
rolls:
  zqcoin: {secret: true, result: d2}
rulings:
  zqwhy: {secret: true, problem: Zqunclear., reading: Zqclear.}
examples:
  - {sheet: sheets/guard.yaml, valid: true}
  - {sheet: sheets/zqwitch.yaml, valid: true, secret: true}
