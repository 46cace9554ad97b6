"""From a photo to tiles, their layout and a hand. Programs use the `hupai` package instead."""
