import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy.special import expit
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression

import lexiscope
from lexiscope.core.classification.features import FEATURES
from lexiscope.core.classification.labels import label_columns, thresholds
from lexiscope.core.classification.model import folds_of
from tests.support.maths import (  # noqa: F401
    STRICT,
    as_shown,
    last_value,
    no_downloads,
    random_texts,
    tokens_of,
    vectors_of,
)

pytestmark = STRICT
CUES = {"neg": "bad", "pos": "good", "so-so": "fair"}
VECTORS = vectors_of([*CUES.values(), *(f"w{n}" for n in range(9))], np.eye(12))


def reviews(classes=2, count=36):
    labels = list(CUES)[:classes] * (count // classes)
    noise = random_texts(count, 12, 6)
    return [f"{CUES[c]} {CUES[c]}, {text}" for c, text in zip(labels, noise, strict=True)], labels


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("classes", [2, 3])
def test_every_kind_of_features_learns_and_explains(features, classes):
    texts, labels = reviews(classes)
    texts[1] = 'The "good" w1, and good w2 w1 qqq'
    tokens = tokens_of(texts, stop_words="english", stem="english", tokenizer="nltk")
    options = {"features": features, "vectors": VECTORS, "listed": [*CUES.values(), "good good"]}
    report = lexiscope.classify(tokens, labels, folds=2, **options)
    assert report.accuracy > 0.9
    assert report.probabilities.sum(axis=1) == approx(1)
    for target, name in enumerate(report.labels.classes):
        assert CUES[name] in report.strongest(target)["Term"][0]
    verdict, typed = report.explain(1), report.explain(texts[1])
    assert (verdict.guess, typed.guess) == ("pos", "pos")
    assert typed.probability == approx(verdict.probability)
    assert typed.pushes == approx(verdict.pushes, abs=1e-5)
    z = report.model.scorers[report.labels.classes.index("pos")].bias + verdict.pushes.sum()
    assert verdict.terms["Push"].sum() == approx(verdict.pushes.sum(), abs=1e-5)
    assert verdict.probability == approx(expit(z))
    assert last_value(verdict.formula[:1]) == as_shown(z)
    assert last_value(verdict.formula) == as_shown(expit(z))
    assert "".join(piece.text for piece in verdict.pieces) == texts[1]
    assert report.explain("").terms.is_empty()
    assert not report.explain("?! zebra").pushes.any()


def test_the_default_model_is_scikit_learns():
    texts, labels = reviews()
    report = lexiscope.classify(tokens_of(texts), labels)
    values = TfidfTransformer().fit_transform(CountVectorizer().fit_transform(texts).log1p())
    c = report.model.strength
    penalty = {"alpha": 1 / c} if hasattr(LogisticRegression(), "alpha") else {"C": c}
    theirs = LogisticRegression(**penalty, tol=1e-8).fit(values, labels)
    ours = [report.explain(row).probability for row in range(5)]
    assert ours == approx(theirs.predict_proba(values[:5])[:, 1], abs=5e-3)


@pytest.mark.parametrize("features", ["tfidf", "class-weighted"])
def test_random_labels_score_at_chance(features):
    labels = np.random.default_rng(1).permutation([0, 1] * 200)
    report = lexiscope.classify(tokens_of(random_texts(400, 3000, 80)), labels, features=features)
    assert report.accuracy == approx(0.5, abs=0.075)  # three standard errors


@pytest.mark.parametrize("features", ["tfidf", "class-weighted"])
def test_nothing_leaks_from_held_out_or_unlabelled_documents(features):
    texts, labels = random_texts(40), [0, 1] * 20
    _, (watched, *others) = next(folds_of(np.array(labels), 2))
    changed = [f"{texts[watched]} new" if at in others else text for at, text in enumerate(texts)]
    before = lexiscope.classify(tokens_of(texts), labels, features=features, folds=2)
    after = lexiscope.classify(
        tokens_of(changed + texts), labels + [None] * 40, features=features, folds=2
    )
    assert after.probabilities[watched] == approx(before.probabilities[watched])


def test_scores_mistakes_and_predictions():
    texts, labels = reviews(3)
    labels[:4] = ["pos", "pos", "pos", "so-so"]
    tokens = tokens_of([*texts, "good good", "bad bad", "fair fair"])
    report = lexiscope.classify(tokens, [*labels, None, " ", float("nan")], folds=3)
    guesses = report.labels.names(report.guesses[:36]).to_list()
    assert report.accuracy == approx(metrics.accuracy_score(labels, guesses))
    assert report.f1 == approx(metrics.f1_score(labels, guesses, average="macro"))
    order = report.labels.classes
    assert np.array_equal(report.confusion, metrics.confusion_matrix(labels, guesses, labels=order))
    assert report.against_baselines().row(1)[:2] == ("Majority class", approx(14 / 36))
    assert {1, 3, 4} <= set(report.mistakes()["Number"])
    assert report.mistakes()["Probability"].is_sorted(descending=True)
    assert report.unlabelled()["Prediction"].to_list() == ["pos", "neg", "so-so"]


def test_a_text_that_every_class_rejects_still_has_probabilities():
    texts, labels = reviews(3)
    tokens = tokens_of([*texts, "good bad fair " * 20_000])
    report = lexiscope.classify(tokens, [*labels, None], features="counts", folds=2)
    assert report.probabilities[-1].sum() == approx(1)


def test_negations_are_kept():
    tokens = tokens_of(
        ["it is not good", "it isn't good", "it is good", "so good"] * 5, stop_words="english"
    )
    report = lexiscope.classify(tokens, ["neg", "neg", "pos", "pos"] * 5)
    assert report.accuracy == 1
    assert report.features.names.to_list() == ["good", "isn't", "not"]


def test_a_long_listed_phrase_is_a_feature():
    tokens = tokens_of(["not at all that good", "good"] * 5)
    report = lexiscope.classify(
        tokens, [0, 1] * 5, features="listed", listed=["not at all that good"]
    )
    assert report.accuracy == 1


def test_typed_japanese_is_segmented_as_the_texts_were():
    report = lexiscope.classify(tokens_of(["東京大学図書館", "これはねこです"] * 5), [0, 1] * 5)
    assert report.explain("東京大学図書館").terms.equals(report.explain(0).terms)


def test_labels_and_thresholds():
    stars = pl.Series(["1", "5", "4,5", None, "2", "5", "1", "1"])
    labels = lexiscope.make_labels(stars, 4)
    assert labels.classes == ["below 4", "4 or more"]
    assert labels.codes.tolist() == [0, 1, 1, -1, 0, 1, 0, 0]
    assert thresholds(stars) == [2, 4.5, 5]
    assert lexiscope.make_labels(["good", "poor"]).classes == ["poor", "good"]
    assert lexiscope.make_labels([10, 9, 10]).classes == ["9", "10"]
    columns = {"id": range(6), "town": "aabbcc", "Stars": "151515", "same": "xxxxxx"}
    assert label_columns(lexiscope.Corpus.from_texts(["a"] * 6, metadata=columns)) == [
        "Stars",
        "town",
    ]


def test_missing_labels_from_pandas():
    import pandas as pd

    assert lexiscope.make_labels(pd.Series([1, None, 0], dtype="Int64")).codes.tolist() == [
        1,
        -1,
        0,
    ]


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ([None] * 10, {}, "No document has a label"),
        (["a", "b"] * 5, {"threshold": 3}, "No document has a label"),
        (["a"] * 10, {}, "Every label is “a”"),
        ([4, 5] * 5, {"threshold": 3}, "Every label is “3 or more”"),
        (["a"] * 8 + ["b"] * 2, {}, "“b” has 2 of the 5"),
        (range(10), {}, "looks like an id"),
        (["a", "b"], {}, "2 labels for 10 documents"),
        (["a", "b"] * 5, {"folds": 1}, "two or more folds"),
        (["a", "b"] * 5, {"features": "listed"}, "None of the listed words"),
        (["a", "b"] * 5, {"features": "listed", "listed": []}, "None of the listed words"),
        (["a", "b"] * 5, {"features": "ngrams"}, "No word is in two"),
        (["a", "b"] * 5, {"features": "embeddings", "vectors": VECTORS}, "has a vector"),
    ],
)
def test_plain_messages(labels, options, message):
    with pytest.raises(lexiscope.InputError, match=message):
        lexiscope.classify(tokens_of(list("abcdefghij")), labels, **options)


def test_counting_words():
    texts = ["Good, good but bad", "not good: the worst", "", "loved loving"]
    tokens = tokens_of(texts, stop_words="english", stem="english")
    counted = lexiscope.count_words(
        tokens, ["good", "love", "loves"], ["bad", "worst", "not good", "?"]
    )
    assert counted.scores.tolist() == [1, -1, 0, 2]
    assert counted.guesses(lexiscope.make_labels(["pos", "neg", "neg", None])).tolist() == [
        1,
        0,
        0,
        1,
    ]
    assert not lexiscope.count_words(tokens, [], []).scores.any()
