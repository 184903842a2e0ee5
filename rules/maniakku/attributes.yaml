kinds:
  attribute:
    text: Something that a student is known for. These are samples, and players may make up others.
    rulings: [lost_attribute_list]
    fields:
      resisted_by: &resisted_by
        name: Coolness resists by
        type: optional one of contest, test
        text: The roll with which [[coolness]] withstands it.
        custom: false
  special_attribute:
    text: A gift or a curse with one price and no rating. It never improves.
    rulings: [lost_special_attributes]
    custom: true
    fields:
      cost: {type: int, min: 1, text: Set by the GM.}
      resisted_by: *resisted_by
  trait: {any_of: [attribute, special_attribute]}

entries:
  attribute:
    authority: {resisted_by: contest, text: All that a teacher needs.}
    combat_techniques: {text: "Fighting skill, and the usual source of [[combat_prowess]]."}
    coolness: {text: Withstands what other people's attributes would do to you.}
    cuteness: {resisted_by: contest}
    do_the_innocent: {name: Do-the-Innocent, resisted_by: contest}
    focus: {resisted_by: test, text: "Covers spells, such as charms and hypnosis."}
    inconspicuousness: {}
    intelligence: {text: Even a little of it makes you top of the class.}
    inventing: {}
    looks: {resisted_by: contest}
    popularity: {resisted_by: contest}
    procuring: {text: Having the right thing to hand. Peewee keeps his supplies in a fur cap.}
    strength: {text: "Feats beyond ordinary muscle. It can also supply [[combat_prowess]]."}
    wealth: {}
  special_attribute:
    c_ko_syndrome: {name: C-ko Syndrome, resisted_by: test, choices: {cost: int}}
    reputation: {resisted_by: test, choices: {cost: int}}
