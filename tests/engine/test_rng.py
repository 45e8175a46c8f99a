from collections import Counter
from itertools import permutations

from virage_engine.rng import Rng, commitment, seed_from, side_random

SEED = bytes(range(32)).hex()
# printf '\0\0\0\0\0\0\0\0' | openssl mac -digest SHA256 -macopt hexkey:000102...1f HMAC
BLOCKS = (
    "9f0cd9b94097fe4929918d2b8942b34439574261a35dc50163f06c67d4e48899",
    "c432e059c378eef7fe2f1181a4050836f51e0856fd74937be81784fa0efa7a1c",
)
WORDS = [int(block[at : at + 8], 16) for block in BLOCKS for at in range(0, 64, 8)]


def test_words_are_the_hmac_blocks_read_big_endian_in_order():
    rng = Rng(SEED)
    assert [rng.below(2**32) for _ in WORDS] == WORDS


def test_a_die_is_a_word_modulo_six_plus_one():
    rng = Rng(SEED)
    assert [rng.die() for _ in WORDS] == [word % 6 + 1 for word in WORDS]


def test_words_that_would_favour_low_numbers_are_skipped():
    bound, rng = 2**31 + 1, Rng(SEED)
    fair = [word for word in WORDS if word < bound]
    assert 0 < len(fair) < len(WORDS)
    assert [rng.below(bound) for _ in fair] == fair


def test_a_shuffle_swaps_from_the_last_item_down():
    expected, shuffled = list("abcdefgh"), list("abcdefgh")
    for last, word in zip(range(7, 0, -1), WORDS, strict=False):
        expected[last], expected[word % (last + 1)] = expected[word % (last + 1)], expected[last]
    Rng(SEED).shuffle(shuffled)
    assert shuffled == expected


def test_every_order_is_equally_likely():
    rng, orders = Rng(SEED), Counter()
    for _ in range(12_000):
        items = [0, 1, 2, 3]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    chi_squared = sum((orders[order] - 500) ** 2 / 500 for order in permutations(range(4)))
    assert chi_squared < 49.7  # The 99.9th percentile, with 23 degrees of freedom.


def test_a_copy_goes_on_alone_from_the_same_word():
    rng = Rng(SEED)
    rng.die()
    copy = rng.copy()
    assert [rng.below(2**32) for _ in range(10)] == [copy.below(2**32) for _ in range(10)] == WORDS[1:11]


def test_the_commitment_is_the_sha256_of_the_seeds_bytes():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_a_side_stream_repeats_for_its_seed_and_purpose_only():
    streams = [(SEED, "a"), (SEED, "a"), (SEED, "b"), (seed_from(1), "a")]
    first, again, *others = (side_random(*stream).random() for stream in streams)
    assert first == again
    assert first not in others
