"""Scoring by a table of named patterns, with wild tiles: Guangdong, Letra and Hong Kong.

`search` finds every reading of a hand, `catalogue` names what a reading can match, `tally` adds a
table's rows up, and `rules` keeps the best reading. The tables themselves are rule files.
"""
