"""From tiles to how they lie: plain geometry and search, with no pixels and no model.

Every choice has a cost in nats (minus the log of how likely players are to lay tiles so). The
cheapest layouts go on to be decoded, and one that comes a close second becomes a doubt.
"""
