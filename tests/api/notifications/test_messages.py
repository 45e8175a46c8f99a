from string import Formatter

import pytest

from virage_api.domain.notifications.texts import TEXTS
from virage_client.i18n.texts import LANGUAGES
from virage_engine.texts import Language


def blanks(texts):
    return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in texts.items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_of_the_app_s_languages_has_every_text(language):
    assert blanks(TEXTS[Language(language)]) == blanks(TEXTS[Language.EN])
