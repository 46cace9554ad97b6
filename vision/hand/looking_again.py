"""When a hand is worth another run of the detector: afar for a meld, or closer at its tiles."""

from vision import geometry
from vision.detections import Detections
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.hand.presence import Selection, candidates_near, select

_MELD_SIZE = 3


async def select_looking_again(
    tiles: Detections, decoder: Decoder, looks: FurtherLooks
) -> Selection:
    """The selection among the tiles, and among those that the needed looks add."""
    selection = select(decoder.in_play(tiles), decoder)
    for look, is_needed in ((looks.afar, _lacks_a_meld), (looks.closer, _is_ill_seen)):
        if not selection.hands or not is_needed(selection, decoder):
            continue
        if (more := await look(tiles, selection.present.quads[selection.members])) is not tiles:
            tiles, selection = more, select(decoder.in_play(more), decoder)
    return selection


def _lacking(selection: Selection, decoder: Decoder) -> int:
    return decoder.rules.hand_size - selection.hands[0].layout.parts.size


def _lacks_a_meld(selection: Selection, decoder: Decoder) -> bool:
    return _lacking(selection, decoder) >= _MELD_SIZE


def _is_ill_seen(selection: Selection, decoder: Decoder) -> bool:
    """Whether some tiles are foreshortened, or else a hand that is no win is short or faint."""
    p, own = decoder.priors.hand, selection.present[selection.members]
    thinnest = geometry.to_xywhr(own.quads)[:, 2:4].min() / geometry.sizes(own.quads).max()
    if not selection.lacks_a_win:
        return bool(thinnest < p.thin[0])
    return bool(
        thinnest < p.thin[1]
        or _lacking(selection, decoder) > 1
        or own.presence.min() < p.well_seen
        or len(candidates_near(selection, selection.members))
    )
