"""Stop words, stemmers and lemmas, for every language that their libraries cover."""

from collections.abc import Iterable
from functools import cache

import Stemmer
import stopwords

from ..runtime.errors import InputError, choose
from .scripts import normalise

NLTK_PREFIX = "nltk-"
# The library misspells one name.
_BUILT_IN = {name.replace("ukranian", "ukrainian"): name for name in sorted(stopwords.languages())}
_NLTK_LANGUAGES = (
    "albanian arabic azerbaijani basque belarusian bengali catalan chinese danish dutch english "
    "finnish french german greek hebrew hinglish hungarian indonesian italian kazakh nepali "
    "norwegian portuguese romanian russian slovene spanish swedish tajik tamil turkish"
)
STOP_LISTS = {name: name.title() for name in _BUILT_IN} | {
    NLTK_PREFIX + name: f"{name.title()} (NLTK)" for name in _NLTK_LANGUAGES.split()
}
STEMMERS = {name: name.replace("_", " ").title() for name in Stemmer.algorithms()}
_LEMMA_CODES = (
    "albanian:sq ancient-greek:grc arabic:ar armenian:hy asturian:ast bulgarian:bg catalan:ca "
    "czech:cs danish:da dutch:nl english:en esperanto:eo estonian:et finnish:fi french:fr "
    "galician:gl georgian:ka german:de greek:el hebrew:he hindi:hi hungarian:hu icelandic:is "
    "indonesian:id irish:ga italian:it latin:la latvian:lv lithuanian:lt luxembourgish:lb "
    "macedonian:mk malay:ms malayalam:ml manx:gv middle-english:enm northern-sami:se "
    "norwegian:nb nynorsk:nn persian:fa polish:pl portuguese:pt romanian:ro russian:ru "
    "scottish-gaelic:gd serbo-croatian:hbs slovak:sk slovenian:sl spanish:es swahili:sw "
    "swedish:sv tagalog:tl turkish:tr ukrainian:uk welsh:cy"
)
LEMMA_LANGUAGES = dict(pair.split(":") for pair in _LEMMA_CODES.split())


@cache
def _named_list(name: str) -> frozenset[str]:
    choose(STOP_LISTS, name, "stop-word list")
    if name in _BUILT_IN:
        return stop_list(stopwords.get_stopwords(_BUILT_IN[name]))
    from ..models.nltk_data import files

    lists, language = files("corpora/stopwords"), name.removeprefix(NLTK_PREFIX)
    if language not in lists:
        raise InputError(
            f"The server's copy of NLTK's stop words is too old to have {language.title()}: "
            "choose another list, or update that copy."
        )
    return stop_list([lists[language].decode()])


def stop_list(words: str | Iterable[str] | None) -> frozenset[str]:
    """A list by its name, or the given words, spelled as lower-case tokens are."""
    if isinstance(words, str):
        return _named_list(words)
    return frozenset(normalise(" ".join(words or ()).split(), lowercase=True))


def stems(words: list[str], language: str) -> list[str]:
    choose(STEMMERS, language, "stemmer")
    # A stemmer is not thread-safe, and its cache only slows a list of distinct words.
    found = Stemmer.Stemmer(language, 0).stemWords(words)
    return [stem or word for stem, word in zip(found, words, strict=True)]


def lemmas(words: list[str], language: str) -> list[str]:
    import simplemma

    code = choose(LEMMA_LANGUAGES, language, "language with lemmas")
    return [simplemma.lemmatize(word, code) if word else word for word in words]
