// The workbench's goals, and what is saved of them. `wants` has the bulbs' values for each row of the truth table.

import "logic";

const GOALS = [
    #{
        name: "First light", brief: "Drag a wire from the brass pin of A to the pin of the bulb.",
        inputs: ["A"], bulbs: ["Out"], gates: [], fewest: 0, wants: [[0], [1]],
    },
    #{
        name: "Two keys", brief: "Light the bulb only when A and B are both 1. Drag a gate up from the tray.",
        inputs: ["A", "B"], bulbs: ["Out"], gates: ["NOT", "AND", "OR"], fewest: 1, wants: [[0], [0], [0], [1]],
    },
    #{
        name: "All quiet", brief: "Light the bulb only when neither input is 1. One gate can feed another.",
        inputs: ["A", "B"], bulbs: ["Out"], gates: ["NOT", "AND", "OR"], fewest: 2, wants: [[1], [0], [0], [0]],
    },
    #{
        name: "Stair light", brief: "Light the bulb when one input is 1, but not both: XOR, built from other gates.",
        inputs: ["A", "B"], bulbs: ["Out"], gates: ["NOT", "AND", "OR"], fewest: 4, wants: [[0], [1], [1], [0]],
    },
    #{
        name: "Half adder", brief: "Add A and B in binary. 1 + 1 is 10: a Sum of 0 and a Carry of 1.",
        inputs: ["A", "B"], bulbs: ["Sum", "Carry"], gates: ["NOT", "AND", "OR", "XOR"], fewest: 2,
        wants: [[0, 0], [1, 0], [1, 0], [0, 1]],
    },
    #{
        name: "Free play", brief: "Build anything. Try a full adder, or a loop that blinks or remembers.",
        inputs: ["A", "B", "C"], bulbs: ["X", "Y"], gates: ["NOT", "AND", "OR", "XOR"], fewest: (), wants: (),
    },
];
const FREE_PLAY = GOALS.len() - 1;

// For each goal that has been solved, by name, the fewest gates that did it.
let best = saved("best", #{});

fn is_solved(number) {
    GOALS[number].name in best
}

fn is_open(number) {
    number == 0 || number == FREE_PLAY || is_solved(number - 1)
}

// The first goal still to do, or free play after them all.
fn first_unsolved() {
    GOALS.index_of(|goal| goal.name !in best)
}

fn record_solution(goal, gates) {
    best[goal.name] = min(gates, best[goal.name] ?? gates);
    save("best", best);
}

// Displays down the left of the mat and bulbs down the right, with nothing between.
// The displays start at 1, so that wires light up as they are laid.
fn bare_circuit(goal) {
    column("display", goal.inputs, -1.03).map(|part| part + #{ value: 1 }) + column("bulb", goal.bulbs, 1.02)
}

fn column(kind, names, x) {
    let gap = if names.len() > 2 { 0.45 } else { 0.6 };
    let middle = (names.len() - 1) / 2.0;
    names.map(|name, i| new_part(kind, vec2(x, (i - middle) * gap), name))
}
