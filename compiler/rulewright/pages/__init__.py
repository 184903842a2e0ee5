"""What a reader sees, for every back end. `reference` lists the pages, made of `blocks`."""
