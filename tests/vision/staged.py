"""Tables as flawless networks would see them, to test everything after the networks without one."""

import math
from dataclasses import replace
from random import Random

from scorer import load_rules, parse_tiles
from vision.detections import CLASSES
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.priors import DEFAULT_PRIORS
from vision.reader import read_detections
from vision.recognition.backend import run_sync
from vision.synth.camera import aim
from vision.synth.designs import own_design
from vision.synth.look import Look
from vision.synth.pieces import Posture, StagedTile
from vision.synth.simulated import detected
from vision.synth.solids import corners_of

LOOK = Look(Random(0), [own_design()], varied=False)


def lay(*lines):
    """Pieces from rows of text, the last nearest to the owner.

    A word is a tile, `1m'` a turned one, `1m/` one askew, `#` a back, and `_` a gap of one width.
    `^` after a turned tile puts a second behind it. Spaces alone make no gap.
    """
    pieces = []
    for depth, line in enumerate(reversed(lines)):
        x, y = 0.0, depth * 2.7
        for word in line.split():
            if word == "_":
                x += 1
                continue
            name = word.rstrip("'/^")
            for tile in parse_tiles("1z" if word == "#" else name):
                turned, askew = "'" in word, "/" in word
                width = LOOK.height if turned else 1.6 if askew else 1
                posture = Posture.FACE_DOWN if word == "#" else Posture.FACE_UP
                near = y + (1 - LOOK.height) / 2 * turned
                piece = StagedTile(
                    tile, x + width / 2, near, math.pi / 2 * turned + 0.7 * askew, posture
                )
                pieces += [piece, replace(piece, y=near + 1.02)] if "^" in word else [piece]
                x += width + 0.01
    return pieces


def see(pieces, slant=20, bearing=0, roll=0):
    """What the networks would report of the pieces, from a camera at these angles in degrees."""
    angles = {"slant": slant, "bearing": bearing, "roll": roll}
    radians = {name: math.radians(degrees) for name, degrees in angles.items()}
    camera = aim(corners_of(pieces, LOOK), (1600, 1200), fill=0.8, distance=1.6, **radians)
    tiles, shown = detected(pieces, LOOK, camera)
    assert len(shown) == len(pieces), "every piece must be in view"
    return tiles


def unsure(seen, index, **faces):
    """The same, with one tile read otherwise: `unsure(seen, 0, _2m=0.6, _3m=0.4)`."""
    probabilities = seen.probabilities.copy()
    probabilities[index] = 1e-5
    for face, chance in faces.items():
        probabilities[index, CLASSES.index(face.lstrip("_"))] = chance
    return replace(seen, probabilities=probabilities)


def read(seen, rules="mcr", priors=DEFAULT_PRIORS):
    return run_sync(
        read_detections(seen, Decoder(load_rules(rules), priors=priors), FurtherLooks())
    )


def essence(hand):
    """What two readings of one table must share."""
    melds = sorted((m.kind, sorted(m.tiles), m.giver or "", m.added) for m in hand.melds)
    return sorted(hand.concealed), hand.win, melds, sorted(hand.flowers)
