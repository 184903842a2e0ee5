# A kind is a type of thing in your game. Its entries are the things themselves.
kinds:
  aptitude:
    text: What a character is good at, as a rating.

entries:
  aptitude:
    brawn: {text: "Lifting, running and holding on."}
    guile: {text: "Sneaking, bluffing and noticing a bluff."}
    learning: {text: Knowing things and working them out.}
