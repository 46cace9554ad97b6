"""Every cost and threshold of reading, as one value that is handed to each stage.

Costs and rewards are in nats, and odds are log odds. Lengths are in widths of an upright tile and
angles in radians, unless a line says otherwise. A misfit is the log of a ratio of sizes.
"""

from dataclasses import dataclass

Range = tuple[float, float]


@dataclass(frozen=True)
class DetectorPriors:
    """Finding outlines and mending them. Sizes are in pixels of the detector's view."""

    overview_side: int = 640  # of the whole photo, at first
    close_up_sides: tuple[int, ...] = (256, 128)  # and then, if its tiles are few or too large
    fine_side: int = 1152  # or if they are few and too small
    enough_tiles: int = 8  # an overview with this many sure tiles is the last one tried
    size_range: Range = (16, 70)  # of tiles that the detector sees well
    plain_score: float = 0.85  # an overview whose outlines all score this needs no close view,
    plain_tilt: float = 0.2  # if its rows are this nearly level
    plain_size: float = 24  # and its tiles this large
    closer_widths: tuple[float, ...] = (16, 36)  # of a hand's narrowest tiles, in further looks
    narrow_quantile: float = 0.1  # of its tiles' widths, the one that stands for those
    afar_reach: float = 12  # tile sizes around a hand that lacks a meld, in which that is sought
    afar_size: float = 45  # with the hand's smallest tile this large
    afar_pixels: int = 1000 * 1000  # in a view of at most so many
    afar_overlap: float = 0.2  # an outline there is new if it overlaps each known tile less
    afar_together: float = 6  # new ones within this many sizes of each other are one place
    afar_places: int = 2  # and so many places are looked at closely
    best_size: float = 30  # the size at which the close view shows tiles
    near_quantile: float = 0.7  # of the tiles' sizes, the one that stands for the near tiles
    far_size: float = 0.5  # tiles below this share of it are left out of the close view
    margin: float = 2.5  # tile sizes around the tiles of the close view
    most_pixels: int = 800 * 800  # in a view
    row_reach: float = 1.3  # centres within this many sizes tell the rows' angle
    least_score: float = 0.12  # weaker cells are dropped
    sure_score: float = 0.5  # an outline above this is sure
    leading_share: float = 0.55  # an outline above this share of the best score is leading
    beyond_edge: float = 0.25  # an outline's centre may lie this many sizes outside the photo
    overview_weight: float = 0.8  # on the score of an outline that only the overview has
    iou_in_view: float = 0.45  # non-maximum suppression within a view
    iou_between_views: float = 0.6  # and between the overview and the close view
    iou_between_angles: float = 0.35  # and between two views of the whole photo
    most_tiles: int = 400  # kept by the suppression; well over the most that a photo may show
    vote_reach: float = 0.2  # cells within this many sizes of an outline are averaged into it
    neighbours: int = 7  # that tell an outline's expected size
    neighbour_reach: Range = (0.62, 4)  # in sizes: nearer is a rival, farther is unrelated
    repair_score: float = 0.3  # weaker outlines are neither split nor joined
    double_area: Range = (1.65, 2.6)  # of the expected area: the outline may hold two tiles
    half_area: float = 0.72  # below this share of it, the outline may be half a tile
    half_reach: float = 1.25  # two halves touch when one is grown by this
    joined_growth: Range = (0.75, 1.3)  # the joined outline's area over its halves'
    joined_area: float = 1.5  # and the most that it may be of the expected area


@dataclass(frozen=True)
class ClassifierPriors:
    """Naming faces, weighing presence, settling rival outlines and comparing blanks."""

    small_pixels: float = 30  # smaller tiles are cut from a sharper decoding, if there is one
    careful_size: float = 0.7  # tiles below this share of the near ones get one pass only
    clear: float = 0.96  # a less probable face is classified again at three more turns
    surely_nothing: float = 0.9  # unless no tile is this probable
    unprompted_score: float = 0.1  # stands for the detector's score where it drew no outline
    most_score: float = 0.99  # a higher score adds next to nothing to the odds of presence
    detector_weight: float = 1.3  # of the detector's odds in a tile's presence
    classifier_weight: float = 0.7  # and of the classifier's
    classifier_odds: Range = (-7, 5)  # the latter are clipped to this
    familiar: float = 3  # at lower odds of being a tile at all, a face is of an unfamiliar kind
    cut_off_odds: float = 5  # at which a tile that the photo's edge cuts through counts as covered
    least_presence: float = -3.0  # fainter outlines are dropped
    misfit_cost: float = 9  # among rivals, for each unit of misfit with the expected area
    misfit_free: float = 0.2  # beyond this
    misfit_most: float = 0.6  # and for this much at most
    rival_overlap: float = 0.42  # share of the smaller outline that makes two outlines rivals
    rivals_overlap: float = 0.62  # the same, summed over all better outlines
    blank: float = 0.5  # white dragon and back together are this probable for a blank
    marked_blank: float = 0.05  # and less than this for a face that it is compared with
    marked_clear: float = 0.8  # which is also this probable
    marked_neighbours: int = 3  # the faces that a blank is compared with
    blank_margin: float = 3 / 16  # share of a crop's side that is left out at each edge
    frame_contrast: float = 0.3  # a blank that varies by this share of its colour has a frame
    black_set: float = 0.6  # faces whose median is below this share of their brightest are black
    colour_floor: float = 8  # added to each channel, so that dark noise counts for little
    brightness_weight: float = 0.3  # of brightness beside hue, in the distance of two colours
    same_colour: float = 0.2  # the distance, in logs of channels, within one plastic
    colour_slope: float = 30  # odds for a back for each unit of distance beyond that
    colour_odds: Range = (-2, 7)  # which are clipped to this
    flanked_odds: float = -6  # or down to this, for a blank in a row between two marked faces:
    flanked_reach: float = 1.3  # each within this many sizes of it,
    flanked_offset: float = 0.4  # and this nearly opposite each other
    plastic_presence: float = 5  # a playing tile that is there at these odds shows the plastic
    plastic_neighbours: int = 6  # the sure tiles whose plastic a flower's is compared with
    plastic_quantile: float = 0.6  # of a face's pixels, the one that stands for its plastic
    plastic_brightness: float = 0.5  # weight of brightness beside hue in that comparison
    same_plastic: float = 0.22  # the distance from the likest of them that costs nothing
    plastic_slope: float = 25  # odds against its presence for each unit beyond that
    painted_presence: Range = (
        2.5,
        -1,
    )  # a flower at the first odds keeps at least the second


@dataclass(frozen=True)
class InkPriors:
    """Comparing a five's ink with its set's. Redness is the log of red over green in the marks."""

    peer_presence: float = 2.5  # a tile that is there at these odds shows the set's ink
    peers: int = 8  # that a five is compared with, at most
    surely_plain: float = -2.2  # a five with lower odds of being red is not compared,
    plainly_red: float = 0.3  # unless it is this red; this much redder than its set, it may be red
    redder: Range = (0.08, 0.16)  # than its set: from being in the usual ink to being in another
    usual_ink_odds: float = 6  # against a five in the usual ink, which is at most as likely as not


@dataclass(frozen=True)
class MirrorPriors:
    """Telling a mirrored photo. A tile's vote is the odds by which its mirror image is clearer."""

    voters: int = 8  # at most
    voters_at_once: int = 4  # before it is seen whether more are needed
    most: float = 9  # that one tile's vote counts, either way
    settled: float = 5  # the votes' sum over the root of their number, beyond which none is added
    least: float = 1.5  # and beyond which the photo is mirrored


@dataclass(frozen=True)
class CorrectionPriors:
    """What a remembered correction says of a later tile. A likeness is a correlation of marks."""

    same_tile: Range = (0.76, 0.86)  # the likeness of two tiles: from unrelated to copies
    same_set: Range = (0.82, 0.9)  # and of the faces that two photos share
    sure: float = (
        0.95  # a face this probable shows how the set draws it, and is not changed unasked
    )
    strange: float = 0.5  # on a tile's doubt, as the promise of comparing it with any correction
    least_promise: float = 0.02  # or else on the probability of the face read or said
    most_pairs: int = 50  # of a tile and a correction, that are compared
    most_alike: int = 4  # of the hands with the same correction, the latest that are
    as_like: float = 0.03  # remembered tiles within this of the likest have a vote
    evidence: tuple[float, ...] = (1.5, 3.8, 7.5)  # of a correction that broke a win; kept; made
    resistance: float = 0.45  # on the classifier's surprise at the corrected face
    most_resistance: float = 5.5  # and at most
    number_resistance: float = 2  # or against another flower's number
    as_clear: float = 7  # odds by which a tile may be clearer than the corrected one was
    most_share: Range = (0.85, 0.99)  # of the probability, for one photo's word and for two's
    presence: float = 4  # of a copy of a remembered tile, at least
    same_ink: float = 0.12  # the most that two fives differ in redness
    red_evidence: float = 2  # of one photo's word on such a five: under `sure_red`, so it is asked


@dataclass(frozen=True)
class StockPriors:
    """Reading with a stock YOLO, which gives boxes and faces but no way up."""

    even_score: float = 0.25  # a box is as likely a tile as not: ultralytics' own threshold
    most_boxes: int = 3000  # the best of which go into non-maximum suppression
    least_colour: float = 0.02  # added to the scores of a red five and of a plain one
    level_tilt: float = 0.1  # a photo with steeper rows is turned level for a detect model,
    level_share: float = 0.9  # unless less than this share of its tiles' odds is then left
    clear_shape: float = 2  # lower odds that a tile lies as it is taken are a doubt
    clear_tilt: float = 0.2  # and so is an outline at a greater angle to its row,
    clear_misfit: float = 0.13  # or one that is larger than its neighbours by a greater misfit


@dataclass(frozen=True)
class QualityPriors:
    """Faults of a photo. Past a pair's first, one spoils any reading; the second, a bad one."""

    brightness: Range = (28, 70)  # of the brightest pixels, out of 255
    sharpness: Range = (0.085, 0.14)  # the steepest step between pixels, over the contrast
    tile_pixels: Range = (15, 25)  # a tile's size in the full photo
    edge_reach: Range = (0.6, 1.6)  # grown by this, a tile that crosses the edge is cut off
    most_tiles: int = 300  # in a photo, as some beyond that may have been dropped
    patch: tuple[int, int] = (48, 52)  # pixels of the patch that is judged, and of its tile
    overview_side: int = 640  # pixels of the picture that is judged where there is no hand
    tiles_across: float = 14  # which is taken to be this many tiles long
    least_contrast: float = 12  # a patch with less has no edge to judge by
    contrast_share: float = 0.4  # nor has one with less than this share of the best patch's


@dataclass(frozen=True)
class FramePriors:
    """The rows' direction, and which tiles are turned."""

    tallness: float = 1.35  # a face's height
    neighbour_step: Range = (0.65, 1.55)  # along a tile's edge, to a neighbour's centre
    neighbour_offset: float = 0.5  # and across it, at most
    vote_floor: float = 0.15  # a neighbour's vote for a row, whichever way the glyph points
    vote_power: float = 1.5  # votes grow with this power of both tiles' sizes
    vote_spread: float = 0.7  # votes within this doubled angle support each other
    direction_spread: float = 1.0  # and those within this are averaged into a direction
    second_direction: float = 0.35  # needs this share of the first's support
    most_lean: float = 0.3  # of outlines, that is put down to the camera's slant
    most_shear: float = 0.7  # between two tiles, that is put down to it
    tilt_reach: float = 3  # farther tiles' tilts say nothing of the step between them
    glyph_doubt: float = 0.004  # the least probability that a glyph points otherwise
    across_weight: float = 2.5  # tiles in another row are this much farther, as neighbours
    shape_neighbours: int = 3  # that a tile's shape is compared with
    surely_turned: float = 0.8  # a neighbour this probably turned is compared as if upright
    turn_share: float = 0.43  # of a whole turn's change of shape, which makes even odds
    shape_slope: float = 20  # odds of being turned for each unit of misfit beyond that
    shape_odds: float = 4.5  # at most
    alone: float = 1.7  # a tile with no neighbour within this many of its lengths is alone
    shape_odds_alone: float = 2.5  # and its shape says this much at most


@dataclass(frozen=True)
class GroupPriors:
    """Chaining tiles into groups, and telling whose the flowers are."""

    alike: float = 0.45  # tiles with a greater misfit are not of one hand
    in_line: float = 0.5  # the most offset across a row, in tile heights
    most_overlap: float = 0.5  # of neighbours along a row
    spacing: float = 0.6  # narrower gaps tell the spacing that all tiles have
    spacing_gaps: int = 4  # if there are more than this many
    touching: float = 0.27  # the widest gap in a group, beyond that spacing
    touching_turned: float = 0.4  # the same between a turned tile and an upright one
    stacked_along: float = 0.6  # a tile added to a pung is this near along the row
    stacked_gap: float = 0.35  # and behind a gap of at most this
    stacked_same: float = 0.05  # and is this probably the same face
    stacked_offset: float = 0.3  # of two turned tiles, one this far out of line is the added one
    heap_reach: float = 2  # ones and twos this near each other look like discards
    heap_free: int = 2  # beyond this many
    heap_most: int = 3  # and this many more count against their being a hand's, at most
    cluster_reach: float = 1.0  # tiles this near each other, at any angle, may be a jumbled set
    strewn_reach: float = 3  # and this near, a hand that is strewn about
    sure_flower: float = 0.9  # a tile this probably a flower is clearly one
    no_flower: float = 0.1  # and one below this is none
    unknown_face: float = 0.6  # unless no face is this probable, since flowers vary so
    discard_reach: float = 0.8  # a flower this near two plain tiles is among discards
    flower_touching: float = 0.4  # what lies this near a flower of the hand may be another
    flower_presence: float = 1  # if it is there at these odds
    flower_close: float = 3.0  # an unclear flower this near the hand is asked about
    flower_reach: float = 6.0  # a clear one this near the hand, or a flower of it, is the hand's
    flower_far: float = 12.0  # and one this near is asked about
    cut_off_reach: float = (
        2  # what the photo's edge cuts farther from the hand is taken as a discard
    )
    cut_off_flower: float = 0.97  # unless it is this probably a flower
    flower_sideways: float = 2  # turned at these odds and not close, it faces another seat
    flower_askew: Range = (0.45, 1.5)  # tilted by more and farther off than this, it may


@dataclass(frozen=True)
class PartPriors:
    """Parsing one group into concealed tiles, melds and a winning tile."""

    kept: int = 12  # parses of a group
    budget: float = 11.0  # costlier parses are dropped, but for the one that is all concealed
    faint_most: float = 2.5  # odds short of being surely there that count against a tile, at most
    never_a_tile: float = 0.98  # a tile this probably a flower is never taken for another face
    no_set: float = 6.0  # cost of a meld whose tiles are no set
    stray_turn: float = 4.0  # the most that a turned tile costs where none should be
    win_odds: float = -3  # a tile in a row with lower odds of being marked is not the winning one
    askew_free: float = 0.26  # an end tile tilted by more than this is marked as the winning one
    askew_slope: float = 25  # at these odds a radian
    askew_most: float = 2.5  # and at most
    apart_free: float = 0.21  # so is one whose gap is this much wider than the others
    apart_slope: float = 35  # at these odds a width
    apart_most: float = 1.5  # and at most
    joint_gap: Range = (0.08, 0.24)  # a gap that grows over this range parts two parts
    upright_odds: float = -5  # tiles that are no set, and all below these odds, are no meld
    meld_gap: float = 0.12  # the gap inside a meld that costs nothing
    turn_budget: float = 5  # costlier choices of a meld's turned tiles are dropped


@dataclass(frozen=True)
class SearchPriors:
    """Joining groups to the anchor, the group with the longest concealed run."""

    other_sizes: tuple[int, ...] = (14, 17)  # winning hands of any rules
    worst_option: float = 9.0  # what costs this much more than leaving a group out is not tried
    worst_hand: float = 18  # nor is a hand that costs this much, its tiles' reward apart
    free_distance: float = 1.5  # from the hand; the log of one more than the rest is a distance
    misfit_free: float = 0.2  # between a group's tiles and the anchor's
    line_offset: float = 0.5  # a group continues the anchor's line within this offset
    line_spread: float = 0.12  # and this much more for each width along it
    line_step: float = 0.7  # if it is this far along
    apart: float = 0.38  # a group in line lies apart beyond this gap
    straggler_gap: float = 0.42  # a lone concealed tile in line and this near is a straggler
    is_set: float = 3  # tiles whose faces make a pair or a set at a lower cost look like one
    island_row: int = 3  # an anchor of no more tiles suggests concealed sets that lie as islands
    jumbled_tilts: float = 0.35  # tiles whose angles differ by more were not laid out together
    crowd_reach: float = 0.5  # a tile left out this near the hand crowds it
    crowd_most: int = 5  # so many count, at most
    company_reach: float = 1.6  # a tile left out is no discard if, this near it,
    lone_company: int = 3  # no more than this many are left out, itself among them
    lone_reach: float = 12  # such tiles count if they are this near the hand
    lone_most: int = 3  # and so many at most
    front_most: int = 6  # of the tiles that lie in front of a hand, so many count
    left_quantile: float = 0.75  # of the left-out tiles' sizes, the one that a hand's is held to
    anchors: tuple[int, int, int] = (4, 3, 4)  # tried: long groups, pairs, short ones near melds
    short_anchor: int = 5  # the most tiles of a short one
    melded_for_short: int = 6  # which is tried where this many tiles lie as melds
    anchor_heap_weight: float = 3.5  # widths that each scattered neighbour puts it farther away
    neighbours: int = 14  # the nearest groups that are tried with an anchor
    neighbour_heap_weight: float = 2.5  # widths that each scattered neighbour puts one farther
    neighbour_marked: float = 10  # widths that a marked meld brings it nearer
    neighbour_set: float = 5  # and that any set does
    beam: int = 6  # partial hands kept for each number of tiles
    kept_an_anchor: int = 3  # layouts kept of each anchor, whatever they cost
    fewest_tiles: int = 3  # in some group of a hand
    most_tiles: int = 20  # in a hand
    shortlist: tuple[int, int] = (30, 12)  # layouts kept of a winning size, and of others

    @property
    def smallest_win(self) -> int:
        """The fewest tiles of a winning hand under any rules."""
        return min(self.other_sizes)


@dataclass(frozen=True)
class LayoutWeights:
    """The cost of each way of lying. `python -m vision.training.layout_weights` fits them."""

    tile: float = -0.72  # for each tile taken into the hand
    faint: float = 0.42  # for each unit of odds that a tile is short of being surely there
    turn_evidence: float = 1.51  # for each unit of odds against a tile's lying as it is taken
    stray_back: float = 6.14  # a face-down tile that is in no kong
    end_back: float = 3.64  # or one at a group's end, which may be of a wall, or no tile at all
    resumed_after_meld: float = 1.21  # concealed tiles that go on beyond a meld
    resumed: float = 5.1  # or beyond anything else
    joint_win: float = 3.23  # the winning tile touching a meld or a flower
    joint_flower: float = 2.24  # a flower touching a meld or the row
    joint_plain: float = 6.91  # an unmarked meld touching the row
    joint_marked: float = 3.47  # a marked one touching it
    joint_melds: float = -0.27  # two melds touching
    joint_gap: float = 2.23  # any of those with a slight gap between
    balanced_backs: float = 0.07  # a kong with two backs, both inside or both outside
    odd_backs: float = 2.54  # or with any other backs
    meld_gap: float = 8.63  # for each width of gap inside a meld
    chow_middle: float = 1.29  # a chow whose middle tile is turned
    added_turned: float = -2.81  # a turned tile behind a pung, as its fourth
    added_upright: float = 0.5  # or an upright one
    anchor_of_three: float = 4.49  # a winning tile in an anchor of three, which is likelier a meld
    misfit: float = 1.04  # between a group's tiles and the anchor's
    heap: float = 1.92  # for each of the scattered ones and twos around a group of one or two
    win_in_line: float = 0.8  # a lone winning tile in line
    win_off_line: float = 0.47  # or out of line
    win_distance: float = 2.47  # and its distance
    straggler: float = 3.05  # a lone concealed tile just beyond the row
    stray: float = 3.69  # or anywhere else
    stray_distance: float = 3.55  # and its distance
    run_in_line: float = -0.61  # more concealed tiles in line
    run_apart: float = 0.66  # and apart
    set_off_line: float = -1.08  # a concealed pair or set out of line
    run_off_line: float = 3.3  # other concealed tiles out of line
    run_with_win: float = 4.3  # a run apart whose turned tile is taken as the winning one
    run_with_meld: float = 0.82  # for each marked meld that touches a run
    run_distance: float = 2.5  # and a run's distance
    marked: float = -0.62  # for each marked meld in a group of melds
    marked_distance: float = 2.06  # and that group's distance
    plain_near: float = 2.7  # unmarked melds in line and not apart
    plain_apart: float = -0.56  # or apart
    plain_distance: float = 1.94  # and their distance
    jumbled_set: float = 1.62  # a pair or set whose tiles lie at any angle
    jumbled_by_row: float = 2.01  # and that beside a hand whose other tiles are in a row
    strewn: float = 6.73  # a whole hand that lies in no order
    mixed_habits: float = 5.77  # one unmarked set taken as melded and another as concealed
    win_among_islands: float = 2.84  # a lone winning tile among concealed sets that lie apart
    odd_meld: float = 3  # an unmarked meld beside turned ones, or beside a short anchor
    odd_island: float = 3.04  # a concealed set apart beside a long row, where nothing is turned
    full_size: float = -7.17  # as many tiles as the rules' winning hand
    waiting_size: float = -8.27  # or one fewer
    other_size: float = -6.62  # either of those under other rules
    all_in_view: float = -0.78  # no sure playing tile is left out
    crowd: float = 2.7  # for each tile left out close beside the hand
    left_alone: float = 0.84  # for each one left out that lies in no heap
    tiles_in_front: float = 2.74  # tiles left out lower in the picture than the whole hand
    smaller: float = 10.85  # the misfit by which the hand's tiles are smaller than those left out
    faces_away: float = 0.71  # a hand that is upside down in the picture, among other tiles
    idle_win: float = 2.84  # a lone winning tile that is not what the other tiles are waiting for
    wins: float = -5.37  # faces that make a winning hand
    wins_otherwise: float = -4.89  # or one of another size


@dataclass(frozen=True)
class OwnerPriors:
    """The odds that each sign gives for the side on which the owner sits."""

    camera: float = 1.6  # for the camera's side, where the row is level
    camera_power: int = 5  # odd; how fast that fades as the row tilts
    upside_down: tuple[float, ...] = (0.02, 0.2, 0.5)  # shares for tidy, usual, careless players
    players: tuple[float, ...] = (0.35, 0.4, 0.25)  # and how common each of those is
    glyph_doubt: float = 0.02  # added to the probability of either way up
    glyph_clear: float = 0.35  # a glyph nearer than this to even says nothing
    rise: float = 0.5  # for each step up a suit, from the left
    rises_most: float = 1.4  # and for all
    win_at_right: float = 0.8  # for a winning tile at the right
    flush_free: float = 0.04  # a turned tile further out of line, in heights, shows the near edge
    flush_slope: float = 35  # at these odds a height
    flush_most: float = 2.8  # at most
    flushes_most: float = 4  # and for all melds
    chow: float = 3.0  # for a chow's turned tile at the left
    added: float = 2.2  # for an added tile behind its pung
    beyond: float = 0.9  # tiles this many heights from the row lie beyond it
    own_beyond_most: float = 1.5  # one for each meld's tile and flower there, and this at most
    other_beyond: float = 0.5  # for each other tile there
    others_beyond_most: float = 2.5  # and at most


@dataclass(frozen=True)
class HandPriors:
    """Choosing tiles and faces, and what is close enough to be a doubt."""

    not_in_play: float = 0.05  # on the probability of a face that the rules do not use
    fifth_copy: float = 6.0  # cost of each copy more than the set has
    confident: float = 0.9  # a face this probable is never changed
    least_probability: float = 0.01  # of another face that is tried
    faces_tried: int = 4  # for one tile
    namings_tried: int = 40  # for one layout
    layouts_tried: int = 40  # for one selection of tiles
    layout_margin: float = 4.0  # a layout that must cost this much more than the best is not
    second_hand_costs: Range = (9, 18)  # the most that the lie of one of two rows, or wins, costs
    second_hand_row: int = 10  # such a row has this many tiles
    near_by_size: float = 8  # of two hands, the nearer has larger tiles: for each unit of misfit
    near_by_depth: float = 0.3  # and lies lower in the picture: for each tile size
    near_by_facing: float = 1  # and stands upright in it
    unexplained_reach: float = 8  # a tile left out by itself this near the hand may be asked about
    part_of_a_flower: float = 0.01  # if it is partly hidden or strange, and this probably a flower
    lookalike_reach: float = 1.5  # or this near, with a face for which a flower may pass
    faint_flower: float = 0.1  # a faint outline is asked about if it is this probably a flower
    faint_flower_reach: float = 5.5  # and within this many sizes of the hand, centre to centre
    fourth_reach: float = 1.5  # a tile left out is asked about this near a pung of its face
    fourth_touching: float = 0.4  # and this near, even if it lies among other tiles
    cover_reach: float = 2  # grown by this, a pung's tiles reach the places of a fourth
    surely_covered: float = 1  # odds at which a finger or glare beside a pung is asked about
    # A hand is looked at closer if its shortest side is below a share of its largest tile's size:
    thin: Range = (0.5, 0.65)  # the first for a win, and the second for any other hand
    well_seen: float = 5  # which is also looked at if a tile is there at lower odds
    rounds: int = 4  # of taking in or leaving out one tile
    trials: int = 4  # tiles tried in a round
    faint: float = 3.75  # a tile of the hand with lower odds of presence may be left out
    candidate_reach: float = 2.6  # sizes from centre to centre, for a candidate to be taken in
    candidate_misfit: float = 0.35  # and the most misfit
    row_end_reach: float = 4  # the ends of groups this near the hand are looked at again
    row_end_taken: float = 0.3  # unless this share of the place is outlined already
    step_past_turned: float = 0.87  # from a turned end tile to the next place, in its lengths
    alternatives: int = 4  # faces reported beside the chosen one
    top_bias: float = 0.12  # probability for a glyph's top being nearer to the picture's top
    sure_in_a_win: float = 0.8  # a less probable face in a winning hand is a doubt
    sure_alone_in_a_win: float = 0.5  # or than this, if the other faces are all as sure as
    sure_otherwise: float = 0.95  # this, which a face in any other hand has to be
    sure_blank: float = 4.8  # a white dragon that is there at lower odds may be a tile's side
    sure_flower: float = 0.8  # a tile less probably a flower is a doubt
    sure_flower_number: float = 0.97  # and so is a less probable number
    sure_red: float = 2.2  # odds nearer to even that a five is red are a doubt
    rival_faces: int = 3  # weighed for each tile
    rival_probability: float = 1e-4  # the least, for any but the first
    close_face: float = 4.0  # a rival face that costs less than this more is a doubt
    shared_rival: float = 0.07  # and one this probable for each tile of a pair or a pung
    close_layout: float = 3.5  # and so is a rival layout
    close_but_odd: float = 1.0  # or, beside a win, one that needs other rules or a coincidence
    close_win: float = 2.0  # or, at this, one that only marks another winning tile or none
    sure_side: float = 2.5  # lower odds for the owner's side are a doubt
    hiding_gap: Range = (0.8, 1.5)  # a gap that may hide a tile
    hiding_offset: float = 0.4  # between tiles this nearly in line


@dataclass(frozen=True)
class Priors:
    """All of them, by stage. Vary one with `dataclasses.replace`."""

    surely_there: float = 2.5  # odds beyond which a tile's presence or absence is not questioned
    detector: DetectorPriors = DetectorPriors()
    classifier: ClassifierPriors = ClassifierPriors()
    ink: InkPriors = InkPriors()
    mirror: MirrorPriors = MirrorPriors()
    corrections: CorrectionPriors = CorrectionPriors()
    stock: StockPriors = StockPriors()
    quality: QualityPriors = QualityPriors()
    frame: FramePriors = FramePriors()
    groups: GroupPriors = GroupPriors()
    parts: PartPriors = PartPriors()
    search: SearchPriors = SearchPriors()
    weights: LayoutWeights = LayoutWeights()
    owner: OwnerPriors = OwnerPriors()
    hand: HandPriors = HandPriors()


DEFAULT_PRIORS = Priors()
