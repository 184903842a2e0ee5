kinds:
  knack:
    text: A trick that a character either has or has not.
    fields:                     # what every knack states
      cost: {type: int, min: 1}

entries:
  knack:
    soft_step:
      cost: 1
      requires: guile >= 1
      text: You cross any floor without a sound.
    vanish:
      cost: 3
      requires: soft_step and guile >= 3
      text: When nobody is looking straight at you, you are gone.
    bookworm:
      cost: 2
      choices: {subject: text}  # the player answers this
      text: You have read everything about one subject.
