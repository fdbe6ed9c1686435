// What circuits do, with nothing to see. A circuit is an array of parts, which is plain data and so can be saved.
// A part's `from` has an entry for each of its inputs: the index of the part that feeds it, or LOOSE.

const LOOSE = -1;       // an input with no wire, which reads 0
const UNKNOWN = 2;      // a third value beside 0 and 1, for what a loop leaves undecided
const INPUTS = #{ display: 0, bulb: 1, NOT: 1, AND: 2, OR: 2, XOR: 2 };

fn new_part(kind, at, name) {
    let from = [];
    from.pad(INPUTS[kind], LOOSE);
    #{ kind: kind, at: at, name: name, from: from, value: 0 }
}

fn is_gate(part) {
    part.kind != "display" && part.kind != "bulb"
}

// One known input can be enough: 0 decides an AND, and 1 an OR.
fn gate_output(kind, a, b) {
    if kind == "AND" && (a == 0 || b == 0) { return 0; }
    if kind == "OR" && (a == 1 || b == 1) { return 1; }
    if a == UNKNOWN || b == UNKNOWN { return UNKNOWN; }
    switch kind {
        "AND" => a & b,
        "OR" => a | b,
        "XOR" => a ^ b,
        "NOT" => 1 - a,
    }
}

// The functions that use `this` are called on a circuit, as in `parts.settle()`.
fn reading(index, input) {
    let source = this[index].from.get(input) ?? LOOSE;
    if source == LOOSE { 0 } else { this[source].value }
}

// Updates each part once, and says whether any gate changed.
fn sweep() {
    let changed = false;
    for i in 0..this.len() {
        if !is_gate(this[i]) { continue; }
        let value = gate_output(this[i].kind, this.reading(i, 0), this.reading(i, 1));
        if value != this[i].value { changed = true; }
        this[i].value = value;
    }
    // Bulbs come last, so that they agree with their wires even in a circuit that never settles.
    for i in 0..this.len() {
        if this[i].kind == "bulb" { this[i].value = this.reading(i, 0); }
    }
    changed
}

// Sweeps until nothing changes, and says whether that happened. Without a loop, each sweep fixes at least one more
// part for good. So a circuit that is still changing after that many is oscillating, and there is no use in waiting.
fn settle() {
    for i in 0..=this.len() {
        if !this.sweep() { return true; }
    }
    false
}

// Removes the wires that a part feeds.
fn unplug(index) {
    for i in 0..this.len() { this[i].from = this[i].from.map(|source| if source == index { LOOSE } else { source }); }
}

// The parts after it move down by one, and so do the wires' references to them.
fn remove_part(index) {
    this.unplug(index);
    this.remove(index);
    for i in 0..this.len() {
        this[i].from = this[i].from.map(|source| if source > index { source - 1 } else { source });
    }
}

fn values_of(parts, kind) {
    parts.filter(|part| part.kind == kind).map(|part| part.value)
}

// A row for each setting of the displays, which come first in a circuit. Every gate starts UNKNOWN, so a bulb that
// oscillates, or that remembers what went before, stays so.
fn truth_table(parts) {
    let count = values_of(parts, "display").len();
    let rows = [];
    for row in 0..(1 << count) {
        for i in 0..parts.len() {
            parts[i].value = if i < count { (row >> (count - 1 - i)) & 1 } else { UNKNOWN };
        }
        parts.settle();
        rows.push(#{ inputs: values_of(parts, "display"), outputs: values_of(parts, "bulb") });
    }
    rows
}
