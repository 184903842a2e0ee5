# The forms that Jusenkyo's springs bestow. jusenkyo.yaml has the table that picks one.

kinds:
  curse:
    text: The shape that cold water brings on and hot water takes away. A sheet may name a new one.
    custom: true
    choices:
      size: optional one of giant, tiny
      others: {type: optional list of curse, text: The further curses that were rolled with it.}
      blend: {type: "optional one of alternating, combined", text: How it goes with the others.}
      trigger: {type: optional text, text: What brings it on in place of cold water.}
      attribute_changes:
        text: What the Storyteller adds to each attribute in the cursed form, or takes away.
        type: optional map of attribute to int
    checks:
      blended:
        rule: given(blend) == (count(others) > 0)
        message: Several curses need both `others` and a `blend`.
        text: A curse has both other curses and a blend, or neither.

entries:
  curse:
    girl:
      text: A young woman, whoever you were before.
    man: {text: A grown man of no special distinction.}
    virtuous_man: {text: A man with the face and temper of a saint.}
    twins:
      text: Two of you, alike in every way.
    penguin: {text: Graceful in water and nowhere else.}
    child:
      text: Small, shrill and never taken seriously.
    elder:
      text: Grey, stooped and offered seats on trains.
    lemur: {text: Round eyes and a long ringed tail.}
    monkey: {text: A quick climber with thieving hands.}
    panda:
      text: Huge, placid and excused from chores.
    black_bear: {text: A shaggy forest bruiser.}
    koala: {text: A drowsy grey bundle that clings.}
    raccoon: {text: A masked raider of bins.}
    chinese_dragon: {text: A whiskered serpent of cloud and river.}
    european_dragon:
      text: Wings, scales and a hot breath.
    tyrannosaurus: {text: Enormous jaws and useless arms.}
    brachiosaur: {text: A neck that clears the school roof.}
    field_mouse:
      text: Tiny, timid and easy to step on.
    alligator: {text: A broad snout lurking in the pond.}
    shark: {text: A terror at sea and helpless on the street.}
    koi:
      text: An ornamental fish, listed also as a trout.
    lobster:
      text: Armoured, clawed and wary of hot water.
    giant_octopus: {text: Eight arms with a grip on everything.}
    lion: {text: A maned hunter with a roar to match.}
    hedgehog: {text: A small ball of prickles.}
    asura: {text: A many-armed goddess of Hindu myth.}
    bat: {text: A night flier that steers by ear.}
    wharf_rat:
      text: A tough rodent, welcome nowhere.
    ferret: {text: A slinky burrower that fits up a sleeve.}
    squirrel: {text: A bushy-tailed dash along the wires.}
    chipmunk: {text: Stripes and bulging cheeks.}
    porcupine: {text: A slow walker that nobody grapples twice.}
    piglet:
      text: Preferably black, and often mistaken for a pet or a meal.
    wolverine: {text: A little beast with a vast temper.}
    fox:
      text: Red, sly and suspected of magic.
    puppy: {text: All paws and enthusiasm.}
    wolf: {text: A lean grey runner that howls.}
    cat:
      text: A house cat, to the horror of certain martial artists.
    tiger: {text: A great striped stalker.}
    bull_yeti_crane_eel:
      name: Bull/Yeti/Crane/Eel
      text: Four drowned at once, and you are a monster made of them all.
    moose: {text: Antlers too wide for any door.}
    yeti: {text: The hairy giant of the snows.}
    owl: {text: Silent wings and a swivelling head.}
    raven: {text: A clever black bird of ill omen.}
    cabbit: {text: Half cat and half rabbit.}
    eagle: {text: A keen-eyed bird of prey.}
    wild_duck:
      text: It flies, swims and goes well with plum sauce.
    turtle: {text: Well protected and in no hurry.}
    eel: {text: Long and too slippery to hold.}
    platypus: {text: A billed oddity that looks like several curses at once.}
    elephant:
      text: A trunk, two tusks and several tons.
    rhino: {text: A short-sighted battering ram.}
    horse:
      text: Fast, strong and expected to carry friends.
    cow: {text: A mild grazer that blocks the road.}
    deer: {text: Swift and easily startled.}
    kangaroo: {text: A bounding kickboxer with a pocket.}
    griffon: {text: An eagle in front and a lion behind.}
    phoenix: {text: The firebird of legend.}
    angel: {text: White wings and a halo to live up to.}
    garden_snake: {text: A harmless ribbon in the grass.}
    python: {text: Yards of crushing coils.}
    giraffe: {text: A fine view and no way to hide.}
    goat: {text: Sure feet and a taste for homework.}
    chinchilla: {text: So soft that people will not put you down.}
    urchin: {text: A spiny lump from the sea floor.}
    giant_sloth: {text: A prehistoric hulk that takes its time.}
    pelican: {text: A seabird with a bag for a beak.}
    armadillo: {text: A plated digger.}
    bunny: {text: Long ears and a nervous nose.}
    ghost: {text: A pale shade for as long as you stay cold and wet.}
    devil:
      text: Horns, a tail and a reputation.
    catoblepas: {text: A fabled buffalo whose heavy head hides a deadly stare.}
    totoro: {text: A big round spirit of the woods.}
    catbus: {text: A grinning cat with seats inside.}
    ape: {text: Long arms and great strength.}
    crane: {text: A tall and elegant wader.}
    kingfisher: {text: A bright blue dart over the water.}
    hippopotamus: {text: A river barrel with a short fuse.}
    chameleon: {text: A lizard that matches the wallpaper.}
    crocodile: {text: A log with teeth.}
    zebra: {text: A horse that cannot blend in.}
    jackal: {text: A wiry desert scavenger.}
    peacock: {text: A glorious tail and a dreadful voice.}
    parrot: {text: A gaudy bird that can still talk back.}
    mammoth: {text: A woolly elephant from the ice.}
    catgirl:
      text: A girl with the ears, tail and instincts of a cat.
    spring_of_drown_akane:
      name: Spring of Drown Akane
      text: The very image of Akane Tendo, with all the confusion that brings.
    ever_changing:
      name: Ever-Changing
      text: The last spring of the table gives a new shape at every change.
