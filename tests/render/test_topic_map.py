from itertools import combinations

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from osusume_gen.render.charts import treemap
from osusume_gen.render.charts.labels import width
from osusume_gen.render.charts.lettering import FONT_SIZE, LINE_HEIGHT, TileLabel

names = st.lists(st.text("語カaiW-", min_size=1, max_size=14), min_size=1, max_size=4).map(" ".join)


@seed(0)
@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 5000), names), min_size=1, max_size=130))
def test_tiles_share_out_the_map_in_proportion_to_their_counts(topics):
    counts, order = [count for count, _ in topics], range(len(topics))
    labels = [TileLabel([name], count) for count, name in topics]
    families = [topic // 7 for topic in order]
    height, tiles = treemap.lay_out(order, counts, families, lambda tile: labels[tile.topic].fits(tile))

    area_of_a_paper = treemap.WIDTH * height / sum(counts)
    assert [tile.topic for tile in tiles] == list(order)
    assert [tile.width * tile.height / area_of_a_paper for tile in tiles] == pytest.approx(counts)
    boxes = [(x + 1e-6, y + 1e-6, x + across - 1e-6, y + down - 1e-6) for _, x, y, across, down in tiles]
    assert all(min(box) > 0 and box[2] < treemap.WIDTH and box[3] < height for box in boxes)
    assert all(a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1] for a, b in combinations(boxes, 2))


@seed(0)
@given(st.lists(names, min_size=1, max_size=3), st.floats(1, 600), st.floats(1, 300))
def test_a_tile_shows_whole_names_that_fit_or_none(names, across, down):
    label, tile = TileLabel(names, 1234), treemap.Tile(0, 0, 0, across, down)
    zoom, name, others = label.on(tile) or (1, [], [])
    assert " ".join(name).strip() == (names[0] if label.fits(tile) else "")
    assert set(others) <= set(names[1:])
    assert all(width(line) * FONT_SIZE * zoom < across for line in name + others)
    assert len(name + others) * LINE_HEIGHT * zoom < down


def test_a_small_tile_takes_the_shape_that_its_long_name_needs():
    labels = [TileLabel([name], 1) for name in ("語", "語" * 40, "語")]
    _, tiles = treemap.lay_out(range(3), [20, 2, 20], [0] * 3, lambda tile: labels[tile.topic].fits(tile))
    assert labels[1].on(tiles[1]).name == ["語" * 40]


def test_a_long_japanese_phrase_is_broken_after_its_particles():
    lettering = TileLabel(["統計的機械翻訳とその評価および誤り分析の方法"], 9).on(
        treemap.Tile(0, 0, 0, 200, 105)
    )
    assert lettering.name == ["統計的機械翻訳とその", "評価および誤り分析の方法", ""]


def test_without_topics_that_have_papers_there_are_no_tiles():
    assert treemap.lay_out([], [0], [0], lambda _: True) == (0, [])
