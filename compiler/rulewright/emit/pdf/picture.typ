// One picture, to learn whether Typst can read it.
#image(read(json("data.json").file, encoding: none), width: 1cm, height: 1cm)
