# Each operation on numbers, lists and text, for inputs of every sign.
kinds:
  metal:
    fields: {weight: number, tags: optional list of text, alloy: optional map of metal to int}
entries:
  metal:
    tin: {weight: 1/2, tags: [soft, pale]}
    iron: {weight: 3}
    bronze: {weight: 2½, tags: [old], alloy: {iron: 2, tin: 1}}
tables:
  bands:
    key: {name: Score, from: 0, to: 5}
    rows: {..1: 10, 2: 20, 3+: 30}
  uses:
    key: {name: Metal, type: metal}
    columns: {best: optional metal, note: optional text}
    rows: {tin: {best: bronze}, iron: {note: Nails}, bronze: {}}
formulas:
  sums: {inputs: &numbers {a: number, b: number}, value: "[a + b, a - b, a * b, -a, abs(a - b)]"}
  quotient: {inputs: *numbers, value: (a - 2) / (b - 1)}
  remainder: {inputs: *numbers, value: (a - 3) mod (b - 2)}
  floored: {inputs: &whole {a: int, b: int}, value: "[floor(-a / b), ceil(-a / b), (1 - a) mod b]"}
  powers: {inputs: {a: number, b: int}, value: "[a ^ 2, a ^ 3, a ^ (b - 2)]"}
  vast_power: {inputs: *whole, value: (a / 7) ^ (200 * b)}
  beyond_floats: {inputs: *whole, value: (999999999999 ^ 2 + a) - 999999999999 ^ 2 + b / 3}
  roundings:
    inputs: *numbers
    let: {x: a - b}
    value: "[floor(x), ceil(x), trunc(x), round_half_up(x), round_half_down(x), round_half_even(x)]"
  comparisons: {inputs: *numbers, value: "[a == b, a != b, a < b, a <= b, a > b, a >= b]"}
  logic:
    inputs: {p: bool, q: bool, r: bool}
    value: "[p and q, p or q or r, not p, at_least(2, p, q, r), if p then q else r]"
  guarded: {inputs: *whole, value: b != 0 and a / b > 1}
  stops_early: {inputs: *whole, value: "[any(6 / (a - n) > 0 for n in 0..b), all(n < a for n in 0..b)]"}
  totals:
    inputs: &listed {xs: list of number, n: int}
    value: "[sum(xs), count(xs), min(xs), max(xs), xs[n], max(n, 2), count(x for x in xs where x > n)]"
  orders: {inputs: *listed, value: "sort(xs) + reverse(xs) + distinct(xs + xs + [n, 1/2])"}
  membership: {inputs: *listed, value: "[n in xs, n not in 1..2, given(xs)]"}
  long_range: {inputs: *whole, value: count(a..5000 * b)}
  band: {inputs: *whole, value: bands(a + b)}
  fields:
    inputs: &metals {m: metal, other: optional metal}
    value: "[m.weight, other.weight, m.alloy[other], sum(m.alloy), count(m.tags), uses(m).best.weight]"
  names: {inputs: *metals, value: "[m.name, other.name, m.tags[2], uses(m).note]"}
  things: {inputs: *metals, value: "[x for x in entries.metal where x != other] + [x for x in m.alloy]"}
  asks: {inputs: *metals, value: "[given(other), given(m.tags), other in m.alloy, m in [tin, iron]]"}
  maps: {inputs: *metals, value: "[given(m.alloy), count(m.alloy) > 1]"}
  leaves_out: {inputs: {m: metal}, value: fields(m)}
