no_catalogue:
  a language that is not shipped: |
    language: nl
  part of a catalogue: |
    language: nl
    messages:
      nl: {site.search: Zoeken}
broken_translation:
  an unknown placeholder: |
    messages:
      en:
        verdict.needs: "{name} wants {what}"
  a list without its joint: |
    messages:
      en:
        verdict.needs_these: "{name} wants {requirements}"
  a joint without its items: |
    messages:
      en:
        common.or: or else
  an unknown form: |
    messages:
      en:
        pages.group: {ruling: House rules}
  a link that is changed:
    game/rulebook.yaml: &texts |
      text: See [[rules]] for {{ 2 + 2 }} hints.
      options: {rules: {}}
    game/translations/de.po: |
      msgctxt "text"
      msgid "See [[rules]] for {{ 2 + 2 }} hints."
      msgstr ""
      "Unter \"Hilfe\" stehen {{ 2 + 2 }} Tipps: "
      "siehe \"[[Regeln]]\"."
  a live value that is lost:
    game/rulebook.yaml: *texts
    game/translations/de.po: |
      msgctxt "text"
      msgid "See [[rules]] for {{ 2 + 2 }} hints."
      msgstr "Siehe [[rules|die Regeln]] für vier Tipps."
untranslated:
  an empty file:
    game/rulebook.yaml: *texts
    game/translations/de.po: ""
po_syntax:
  a quote that is not closed:
    game/translations/de.po: |
      msgid "Game"
      msgstr "Spiel
  a translation without its original:
    game/translations/de.po: |
      msgctxt "name"
      msgstr "Spiel"
bad_file_name:
  a translation that is named for no language:
    game/translations/German.po: ""
bad_value:
  a language by its name: |
    language: German
unknown_key:
  a sentence: |
    messages:
      en: {site.serach: Look up}
