from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import lexiscope
from lexiscope.core.language_models import counting, scoring
from lexiscope.core.language_models.experiments import best_row
from lexiscope.core.language_models.predictor import perplexity_of
from lexiscope.core.language_models.smoothing import tally_block
from tests.support.maths import (  # noqa: F401
    STRICT,
    as_shown,
    corpora,
    documents,
    last_value,
    no_downloads,
    queries,
    random_texts,
    tokens_of,
)

pytestmark = STRICT
SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
orders = st.integers(1, 5)
models = st.sampled_from([("additive", 0), ("additive", 0.01), ("additive", 2), ("kneser-ney", 0)])


class BruteForce:
    """The definitions, on tuples of words."""

    def __init__(self, texts, n, smoothing, alpha, min_count=1):
        seen = Counter(" ".join(texts).split())
        self.known = {word for word in seen if seen[word] >= min_count}
        self.n, self.smoothing, self.alpha, self.size = n, smoothing, alpha, len(self.known) + 2
        self.counts = Counter(self.grams(texts))
        if smoothing == "kneser-ney":
            for length in range(n, 1, -1):
                self.counts.update([gram[1:] for gram in self.counts if len(gram) == length])
        self.discounts = cache(self.discounts)

    def grams(self, texts):
        for text in texts:
            words = ["<s>", *(w if w in self.known else "<unk>" for w in text.split()), "</s>"]
            for end in range(2, len(words) + 1):
                yield tuple(words[max(0, end - self.n) : end])

    def discounts(self, length):
        t = Counter(count for gram, count in self.counts.items() if len(gram) == length)
        if t[1] and t[2] and t[3]:
            y = t[1] / (t[1] + 2 * t[2])
            found = [k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3)]
            if min(found) > 0:
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    def probability(self, gram):
        if not gram:
            return 1 / self.size
        count = self.counts[gram]
        following = [times for other, times in self.counts.items() if other[:-1] == gram[:-1]]
        if self.smoothing == "additive":
            total = sum(following) + self.alpha * self.size
            return (count + self.alpha) / total if total else 1 / self.size
        lower, discounts = self.probability(gram[1:]), self.discounts(len(gram))
        if not following:
            return lower
        reserved = sum(discounts[min(times, 3)] for times in following)
        return (count - discounts[min(count, 3)] + reserved * lower) / sum(following)

    def perplexity(self, texts):
        chances = [self.probability(gram) for gram in self.grams(texts)]
        return np.exp(-np.log(chances).mean()) if all(chances) else np.inf


def predictor(texts, min_count=1):
    tokens = tokens_of(texts)
    return lexiscope.Predictor(tokens, tokens.analyzer, 5, min_count)


def check_curve(train, held_out, max_n, model, min_count):
    curve = lexiscope.perplexity_curve(
        tokens_of(train), tokens_of(held_out), max_n, *model, min_count
    )
    theirs = [BruteForce(train, n, *model, min_count) for n in range(1, max_n + 1)]
    assert curve.train == approx([brute.perplexity(train) for brute in theirs])
    assert curve.held_out == approx([brute.perplexity(held_out) for brute in theirs])
    assert curve.unseen == [sum(g not in b.counts for g in b.grams(held_out)) for b in theirs]
    unknown = [word not in theirs[0].known for word in " ".join(held_out).split()]
    assert curve.unknown_rate == approx(np.mean(unknown))


@given(corpora, corpora, models, st.integers(1, 3))
def test_perplexity_against_brute_force(train, held_out, model, min_count):
    check_curve(train, held_out, 5, model, min_count)


labelled_texts = st.lists(
    st.tuples(queries, st.sampled_from(["x", "y", None])), min_size=2, unique_by=lambda row: row[0]
)


@given(labelled_texts, orders, models)
def test_each_groups_perplexity_against_brute_force(labelled, n, model):
    texts, labels = zip(*labelled, strict=True)
    tokens = tokens_of(texts, {"kind": labels})
    train, held_out = lexiscope.sentences(tokens).hold_out(0.5)
    table = lexiscope.perplexity_by_group(train, held_out, tokens, "kind", n, *model)
    brute = BruteForce([texts[row] for row in train.document], n, *model)
    held = {kind: [texts[r] for r in held_out.document if labels[r] == kind] for kind in "xy"}
    assert sorted(table.rows()) == [
        (kind, len(part), approx(brute.perplexity(part))) for kind, part in held.items() if part
    ]
    assert table["Held-out"].is_sorted(descending=True)


@pytest.mark.parametrize("model", [("additive", 0.1), ("kneser-ney", 0)])
@pytest.mark.parametrize("block", [40, 60_000])
def test_perplexity_with_enough_text_to_estimate_discounts(model, block, monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", block)
    check_curve(random_texts(70, 200, 14), random_texts(50, 200, 14, seed=1), 4, model, 1)


def test_blocks_that_memory_cannot_hold_are_counted_again(monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", 40)
    monkeypatch.setenv("LEXISCOPE_MAX_WORK_MB", "0.035")
    counted = []
    monkeypatch.setattr(scoring, "tally_block", lambda b: counted.append(b) or tally_block(b))
    check_curve(
        random_texts(70, 200, 14), random_texts(20, 200, 14, seed=1), 4, ("kneser-ney", 0), 1
    )
    distinct = {block.levels[0].below.tobytes() for block in counted}
    assert len(distinct) < len(counted) < 2 * len(distinct)


@given(corpora, queries, orders, models)
def test_scores_and_formulas_against_brute_force(texts, sentence, n, model):
    brute, ours = BruteForce(texts, n, *model), predictor(texts)
    grams = list(brute.grams([sentence]))
    expected = [brute.probability(gram) for gram in grams]
    scored = ours.score(sentence, n, *model)
    assert scored["Probability"].to_list() == approx(expected)
    assert scored["Context"].to_list() == [" ".join(gram[:-1]) for gram in grams]
    assert perplexity_of(scored) == approx(brute.perplexity([sentence]))
    for at, probability in enumerate(expected):
        assert last_value(ours.explain(sentence, at, n, *model)) == as_shown(probability)


@given(corpora, documents, orders, models, st.integers(1, 2))
def test_the_next_word_distribution_sums_to_one(texts, context, n, model, min_count):
    following = predictor(texts, min_count).next_words(context, n, *model, k=99)
    assert following["Probability"].sum() == approx(1)
    brute = BruteForce(texts, n, *model, min_count)
    history = list(brute.grams([context]))[-1][:-1]
    for word, probability, _ in following.rows():
        assert probability == approx(brute.probability((*history, word)))


@given(corpora)
def test_unsmoothed_training_perplexity_never_rises(texts):
    tokens = tokens_of(texts)
    assert (np.diff(lexiscope.perplexity_curve(tokens, tokens, 6, alpha=0).train) < 1e-9).all()


@given(corpora, corpora, models)
def test_held_out_text_never_changes_the_model(train, held_out, model):
    # Tokenised together, so that the vocabulary holds words that training lacks.
    both, rows = tokens_of([*train, *held_out, "gnu"]), np.arange(len(train) + len(held_out) + 1)
    together = lexiscope.evaluate(both.take(rows[: len(train)]), both.take(rows[len(train) :]))
    alone = lexiscope.evaluate(tokens_of(train), tokens_of(["yak"]))
    assert together.size == alone.size
    assert together.curve(*model).train == approx(alone.curve(*model).train)


def test_tiny_texts_say_that_discounts_are_fixed():
    assert lexiscope.evaluate(tokens_of(["a b"]), tokens_of(["a"]), 2).fixed_discounts == [1, 2]


def spelled(sequences):
    return [" ".join(sequences.words(row)) for row in range(len(sequences))]


def test_sentences_keep_stop_words_and_drop_the_wordless():
    tokens = tokens_of(["The cats sat. ?! A dog.", "", "Bye"], stop_words="english", stem="english")
    text = lexiscope.sentences(tokens)
    assert (spelled(text), text.document.tolist()) == (["the cat sat", "a dog", "bye"], [0, 0, 2])
    assert spelled(lexiscope.sentences(tokens, lexiscope.Corpus.from_texts(["The dogs"]))) == [
        "the dog"
    ]


def test_a_second_text_is_segmented_as_the_first_was():
    tokens = tokens_of(["これは東京大学です"])
    second = lexiscope.sentences(tokens, lexiscope.Corpus.from_texts(["東京大学図書館"]))
    assert second.words(0) == tokens.analyzer.terms("東京大学図書館")


@pytest.mark.parametrize("by", ["sentence", "document"])
def test_holding_out_and_folds_divide_the_text(by):
    text = lexiscope.sentences(tokens_of([f"d{row} one. d{row} two." for row in range(20)]))
    train, held_out = map(spelled, text.hold_out(0.25, 3, by))
    assert (len(held_out), sorted(train + held_out)) == (10, sorted(spelled(text)))
    assert held_out == spelled(text.hold_out(0.25, 3, by)[1])
    assert held_out != spelled(text.hold_out(0.25, 4, by)[1])
    shared = {line.split()[0] for line in train} & {line.split()[0] for line in held_out}
    assert bool(shared) == (by == "sentence")
    folds = [line for fold in range(3) for line in spelled(text.fold(fold, 3, 0, by)[1])]
    assert sorted(folds) == sorted(spelled(text))


def test_cross_validation_averages_its_folds():
    text = lexiscope.sentences(tokens_of(random_texts(20, longest=8)))
    table = lexiscope.fold_means(
        lexiscope.cross_validate(text, 4, max_n=2), [0, 0.5], kneser_ney=False
    )
    splits = [list(map(spelled, text.fold(fold, 4))) for fold in range(4)]
    values = [BruteForce(train, 2, "additive", 0.5).perplexity(test) for train, test in splits]
    assert table.row(3) == (
        "α = 0.5",
        2,
        approx(np.mean(values)),
        approx(np.std(values, ddof=1) / 2),
    )
    assert table.row(1) == ("α = 0", 2, np.inf, None)
    assert best_row(table)["Held-out"] == table["Held-out"].min()


def test_the_learning_curve_ends_on_all_the_text():
    train, held_out = random_texts(64, longest=8), random_texts(9, longest=8, seed=1)
    steps = lexiscope.learning_steps(tokens_of(train), tokens_of(held_out), max_n=2)
    table = lexiscope.learning_curve(steps, "additive", 0.1)
    assert (len(steps), max(steps), table["Best"].sum()) == (7, len(" ".join(train).split()), 7)
    assert table["Held-out"][-1] == approx(
        BruteForce(train, 2, "additive", 0.1).perplexity(held_out)
    )


@given(corpora, orders)
def test_commonest_ngrams_have_n_words(texts, n):
    grams = BruteForce(texts, n, "additive", 0).counts
    expected = {" ".join(gram): count for gram, count in grams.items() if len(gram) == n}
    assert dict(predictor(texts).commonest(n, 999).rows()) == expected


@given(corpora, orders, st.integers(0, 99))
def test_unsmoothed_generation_is_seeded_and_uses_seen_ngrams(texts, n, seed):
    written = predictor(texts).generate("", n, seed=seed, longest=500)
    assert written == predictor(texts).generate("", n, seed=seed, longest=500)
    assert BruteForce(texts, n, "additive", 0).perplexity([written]) < np.inf


def test_generation_follows_the_probabilities():
    model = predictor(SAM)
    firsts = Counter(model.generate(seed=seed, longest=1).split()[0] for seed in range(300))
    assert firsts["i"] / 300 == approx(2 / 3, abs=0.08)
    assert model.generate("I do", 3) == "i do not like green eggs and ham"


@pytest.mark.parametrize(
    "call",
    [
        lambda model: model.score("sam", 6),
        lambda model: model.score("sam", alpha=-1),
        lambda model: model.explain("sam", 0, 6, "kneser-ney", 0),
        lambda model: model.explain("sam", 0, 6, "additive", 0),
        lambda model: model.explain("sam", 2, 2, "kneser-ney", 0),
        lambda model: model.commonest(0),
        lambda model: model.generate(n=0),
    ],
)
def test_impossible_requests_are_refused(call):
    with pytest.raises(lexiscope.InputError):
        call(predictor(SAM))
