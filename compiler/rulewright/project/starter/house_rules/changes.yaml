# To add a thing, write it as any rulebook would.
options:
  $option:
    name: At our table
    text: An optional rule of our own. A sheet switches it on, and formulas can ask for it.

# To change a thing, give its address and the new value. These lines hold the printed values:
# take the `#` from one, and put in your own.
change:
$changes
# To take a thing out of the game, list its address.
remove: []
