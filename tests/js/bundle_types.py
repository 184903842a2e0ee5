"""bundle.d.ts follows from the schema. `python tests/js/bundle_types.py` writes it."""

import json
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGET = ROOT / "compiler/rulewright/js/runtime/bundle.d.ts"
PLAIN = {"string": "string", "integer": "number", "boolean": "boolean"}


def type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if isinstance(schema["type"], list):
        return " | ".join(type_of(schema | {"type": each}) for each in schema["type"])
    if "else" in schema and schema["type"] == "array":
        return f"[{type_of(schema['else']['prefixItems'][0])}, ...unknown[]]"
    if schema["type"] == "array":
        item = type_of(schema["items"])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if schema["type"] == "object":
        return f"{{ [id: string]: {type_of(schema['additionalProperties'])} }}"
    return PLAIN[schema["type"]]


def declaration(name, schema):
    about = f"/** {schema['description']} */\n"
    if "properties" not in schema:
        return about + textwrap.fill(f"export type {name} = {type_of(schema)};", 100) + "\n"
    keys = "".join(
        f"  /** {it['description']} */\n"
        f"  {key}{'' if key in schema.get('required', ()) else '?'}: {type_of(it)};\n"
        for key, it in schema["properties"].items()
    )
    return f"{about}export interface {name} {{\n{keys}}}\n"


def bundle_types():
    schema = json.loads((ROOT / "schemas/bundle.schema.json").read_bytes())
    parts = map(declaration, ["Bundle", *schema["$defs"]], [schema, *schema["$defs"].values()])
    return "\n".join(["// Generated from schemas/bundle.schema.json.\n", *parts])


if __name__ == "__main__":
    TARGET.write_text(bundle_types(), "utf-8")
