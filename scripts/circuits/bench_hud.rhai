// The workbench's HUD: a tab for each goal, its brief, the live truth table and the verdict.

import "hud";

const SIDE_WIDTH = 232;

fn draw_bench_hud() {
    draw_tabs();
    draw_goal();
    draw_help(
        "Drag gates from the tray, and wires from pin to pin · Click flip · Right-click remove · R clear · Esc title",
        "Left stick point · Hold A drag gates and wires · A flip · X remove · Y clear · Shoulders goal · B title",
    );
    draw_debug(MARGIN + 40, `gates ${gate_count()} · wires ${tagged("wire").len()}`);
    draw_pointer();
}

fn draw_tabs() {
    for (each, number) in GOALS {
        let x = MARGIN + number * 116;
        if !is_open(number) {
            panel(x, MARGIN, 110, 28, PANEL_COLOR);
            write(each.name, x + 55, MARGIN + 6, 13.4, #{ align: "center", color: "#6c7a89" });
        } else if push_button(each.name, x, MARGIN, 110, 28, number == goal_number) {
            choose_goal(number);
        }
        if is_solved(number) { panel(x + 8, MARGIN + 24, 94, 4, GOOD); }
    }
}

fn draw_goal() {
    let x = hud_size().x - MARGIN - SIDE_WIDTH;
    let below = MARGIN + 138 + table.len() * ROW_HEIGHT;
    let prose = #{ width: SIDE_WIDTH - 24 };
    panel(x, MARGIN, SIDE_WIDTH, below - MARGIN + if solved { 118 } else { 76 }, PANEL_COLOR);
    write(goal.name, x + 12, MARGIN + 8, 22, #{ color: ACCENT });
    write(goal.brief, x + 12, MARGIN + 42, 14, prose);
    let present = values_of(parts, "display");
    draw_table(table, goal.inputs + goal.bulbs, present, goal.wants, x + 8, MARGIN + 106, SIDE_WIDTH - 16);

    write(gate_tally(), x + 12, below, 13, #{ color: DIM });
    write(verdict(), x + 12, below + 24, 14, prose + #{ color: if solved { GOOD } else { "white" } });
    if !solved { return; }
    let words = `${GOALS[goal_number + 1].name} (${if using_pad { "Start" } else { "Enter" }})`;
    if push_button(words, x + 12, below + 72, SIDE_WIDTH - 24, 34, true) { change_goal(1); }
}

fn gate_tally() {
    let tally = `Gates ${gate_count()}`;
    if is_solved(goal_number) { tally += ` · best ${best[goal.name]} · par ${goal.fewest}`; }
    tally
}

fn verdict() {
    if solved && goal_number == FREE_PLAY - 1 { return "Solved! You have built a machine that adds."; }
    if solved && gate_count() > goal.fewest { return "Solved! It can be done with fewer gates, too."; }
    if solved { return "Solved, with no gate to spare!"; }
    if oscillating { return "This loop never settles, so it blinks."; }
    if table.some(|row| UNKNOWN in row.outputs) { return "A ? means that a loop decides, not the inputs alone."; }
    if goal.wants == () { return "The table follows as you build."; }
    `Rows right: ${table.filter(|row, i| row.outputs == goal.wants[i]).len()} of ${table.len()}`
}
