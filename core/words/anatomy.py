"""One short text taken apart: sentences, tokens, stems, lemmas and parts of speech."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from ..models import nltk_data
from ..runtime.errors import InputError
from ..text import languages
from ..text.analyzer import Analyzer, Word
from ..text.splitting import cut

COMPARED_TOKENIZERS = ("words", "nltk", "whitespace")

# The Penn Treebank's tags.
TAGS = {
    "CC": "coordinating conjunction", "CD": "number", "DT": "determiner", "EX": "existential there",
    "FW": "foreign word", "IN": "preposition or subordinating conjunction", "JJ": "adjective",
    "JJR": "comparative adjective", "JJS": "superlative adjective", "LS": "list marker",
    "MD": "modal verb", "NN": "noun", "NNS": "plural noun", "NNP": "proper noun",
    "NNPS": "plural proper noun", "PDT": "predeterminer", "POS": "possessive ending",
    "PRP": "personal pronoun", "PRP$": "possessive pronoun", "RB": "adverb",
    "RBR": "comparative adverb", "RBS": "superlative adverb", "RP": "particle", "SYM": "symbol",
    "TO": "to", "UH": "interjection", "VB": "verb, base form", "VBD": "verb, past tense",
    "VBG": "verb, -ing form", "VBN": "verb, past participle", "VBP": "verb, present",
    "VBZ": "verb, third person singular", "WDT": "wh-determiner", "WP": "wh-pronoun",
    "WP$": "possessive wh-pronoun", "WRB": "wh-adverb",
}  # fmt: skip
FAMILIES = {
    "NN": "Noun",
    "VB": "Verb",
    "MD": "Verb",
    "JJ": "Adjective",
    "RB": "Adverb",
    "PR": "Pronoun",
}


def sentences_of(text: str) -> list[str]:
    return cut(pl.Series([text]), "sentences")["text"].to_list()


def tokens_by_tokenizer(text: str, analyzer: Analyzer) -> dict[str, list[Word]]:
    """Stop words are those of the settings or, where none are set, English ones."""
    stop_words = analyzer.stop_words or languages.stop_list("english")
    names = dict.fromkeys([*COMPARED_TOKENIZERS, analyzer.tokenizer])
    return {n: replace(analyzer, tokenizer=n, stop_words=stop_words).read(text) for n in names}


def word_forms(text: str, analyzer: Analyzer) -> pl.DataFrame:
    """Each token with its stem and lemma, in the settings' language where both exist, or English."""
    words = tokens_by_tokenizer(text, analyzer)[analyzer.tokenizer]
    spellings = [word.spelling for word in words]
    language = analyzer.stem or analyzer.lemmas or "english"
    language = language.removesuffix("_porter").replace("porter", "english")
    forms: dict[str, list[Any]] = {"Token": spellings}
    if (stemmer := analyzer.stem or language) in languages.STEMMERS:
        forms["Stem"] = languages.stems(spellings, stemmer)
    if language in languages.LEMMA_LANGUAGES:
        forms["Lemma"] = languages.lemmas(spellings, language)
    return pl.DataFrame(forms | {"Stop word": [word.is_stop_word for word in words]})


class Tagged(NamedTuple):
    words: list[tuple[str, str]]
    tagger: str

    def counts(self) -> pl.DataFrame:
        counted = Counter(tag for _, tag in self.words).most_common()
        rows = [(tag, meaning(tag), family(tag), count) for tag, count in counted]
        return pl.DataFrame(rows, ["Tag", "Meaning", "Family", "Count"], orient="row")


def meaning(tag: str) -> str:
    return TAGS.get(tag, "punctuation")


def family(tag: str) -> str:
    return FAMILIES.get(tag[:2], "Other")


@cache
def _perceptron() -> Any:
    from nltk.tag import PerceptronTagger

    nltk_data.fetch("taggers/averaged_perceptron_tagger_eng")
    return PerceptronTagger()


def tag(text: str) -> Tagged:
    """English parts of speech, by NLTK's tagger or, where its data can't be had, TextBlob's."""
    treebank = Analyzer("nltk", lowercase=False)
    sentences = [words for sentence in sentences_of(text) if (words := treebank.terms(sentence))]
    try:
        tagged, name = _perceptron().tag_sents(sentences), "NLTK's perceptron tagger"
    except InputError:
        from textblob.en.taggers import PatternTagger

        tagged = [PatternTagger().tag(" ".join(words), tokenize=False) for words in sentences]
        name = "TextBlob's tagger, because NLTK's could not be downloaded"
    return Tagged([pair for sentence in tagged for pair in sentence], name)
