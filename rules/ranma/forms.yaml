# A Jusenkyo curse in play.

kinds:
  form:
    text: The body that a cursed character is in.
    choices: {changes: {type: optional int, name: Changes so far}}

entries:
  form:
    cursed_form:
      text: Cold water has changed you, and your attributes with you.
      choices: {shape: optional text}
      bonuses:
        - add: curse.attribute_changes[changed]
          to: attributes[changed]
          for: changed in curse.attribute_changes
    own_form: {text: Hot water has changed you back.}

formulas:
  next_shape:
    text: The name of the shape that the next cold water brings.
    let:
      shapes: "[curse.name] + [other.name for other in curse.others]"
    value: if curse.blend == alternating then shapes[form.changes mod count(shapes) + 1] else curse.name

actions:
  splash:
    name: Get wet
    text: >-
      Cold water brings on a cursed form and hot water ends it. Where a curse has a trigger of its own,
      cold water stands for that.
    inputs: {water: "one of cold, hot"}
    requires: {rule: given(curse), message: Water does nothing to someone with no curse.}
    let:
      turns_cursed: water == cold and form != cursed_form
      shape: if turns_cursed and curse == ever_changing then springs(jusenkyo).curse.name else next_shape
    effects:
      - give: cursed_form
        to: form
        with: {shape: shape, changes: form.changes + 1}
        when: turns_cursed
      - give: own_form
        to: form
        with: {changes: form.changes}
        when: water == hot and form == cursed_form
        reads: hot water returns you from your cursed form to your own
