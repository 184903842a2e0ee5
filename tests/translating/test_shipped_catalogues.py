"""Each shipped catalogue has the English keys, forms and placeholders.

After a change to the English, `python tests/messages/stale.py` lists what to translate.
"""

import pytest
from rulewright.messages.language import PLACEHOLDER
from rulewright.messages.locales import shipped_entries, shipped_tags

ENGLISH = shipped_entries("en")
FOR_NUMBERS = {"1", "one"}
"""A language chooses these for itself."""
UNSAID = {"builder.yaml_syntax": {"fault"}}
"""The YAML library's own words are English."""


def forms(entry):
    return {"other": entry} if isinstance(entry, str) else entry


def placeholders(text):
    return {(name, bool(joint)) for name, joint in PLACEHOLDER.findall(text)}


@pytest.mark.parametrize("tag", sorted(set(shipped_tags()) - {"en"}))
def test_it_has_the_english_keys_forms_and_placeholders(tag):
    entries = shipped_entries(tag)
    assert entries.keys() == ENGLISH.keys()
    for key, entry in entries.items():
        english, own = forms(ENGLISH[key]), forms(entry)
        assert own.keys() - FOR_NUMBERS == english.keys() - FOR_NUMBERS, key
        assert own.get("by") == english.get("by"), key
        given = placeholders(" ".join(english.values())) | {(english.get("by"), False)}
        for form in own.keys() - {"by"}:
            like = english.get("one" if form == "1" else form) or english["other"]
            needed = {it for it in placeholders(like) if it[0] not in UNSAID.get(key, ())}
            assert needed <= placeholders(own[form]) <= given, (key, form)
