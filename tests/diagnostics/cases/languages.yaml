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
bad_value:
  a language by its name: |
    language: German
unknown_key:
  a sentence: |
    messages:
      en: {site.serach: Look up}
