// The menu that `sandlot` opens. A game that quits comes back here.

import "games";
import "backdrop";
import "layout";
import "cards";

bind("play", ["enter", "space", "pad_a", "pad_start"]);
bind("quit", ["escape", "pad_back"]);
bind("left", ["left", "a", "pad_left", "pad_left_stick_left"]);
bind("right", ["right", "d", "tab", "pad_right", "pad_left_stick_right"]);
bind("up", ["up", "w", "pad_up", "pad_left_stick_up"]);
bind("down", ["down", "s", "pad_down", "pad_left_stick_down"]);

// The menu starts afresh after each game, so it takes a save to come back to the same card.
let selected = max(GAMES.index_of(|game| game.name == saved("last", "")), 0);

window.title = "Sandlot";

fn update(dt) {
    let cards = lay_out_cards();
    follow_keys(cards);
    follow_mouse(cards);
    if action_pressed("play") { play_selected(); }
    if action_pressed("quit") { quit(); }
    grow_cards(dt);
}

fn draw() {
    draw_heading();
    for (card, i) in lay_out_cards() { draw_card(i, card); }
    draw_footer();
}

fn follow_keys(cards) {
    if action_pressed("left") { select((selected + GAMES.len() - 1) % GAMES.len()); }
    if action_pressed("right") { select((selected + 1) % GAMES.len()); }
    if action_pressed("up") { select(card_beyond(cards, selected, -1)); }
    if action_pressed("down") { select(card_beyond(cards, selected, 1)); }
    for i in 0..GAMES.len() {
        if key_pressed(`${i + 1}`) { select(i); play_selected(); }
    }
}

// A pointer at rest chooses nothing, or it would fight the keys.
fn follow_mouse(cards) {
    let pointed = card_at(cards, mouse_pos());
    if pointed < 0 { return; }
    if mouse_delta().length() > 0 || mouse_pressed("left") { select(pointed); }
    if mouse_pressed("left") { play_selected(); }
}

fn select(index) {
    if index != selected { play("blip", #{ volume: 0.3, pitch: 0.8 + index * 0.1 }); }
    selected = index;
}

fn play_selected() {
    save("last", GAMES[selected].name);
    launch(GAMES[selected].name);
}
