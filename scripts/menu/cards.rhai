// Draws the heading, the cards and the footer.

const GROWTH = 0.05;        // of the selected card
const GROW_TIME = 0.12;     // seconds
const CARD_COLOR = "#141a30";
const FAINT = "#b4bddb";

let pictures = GAMES.map(|game| load_texture(`pictures/${game.name}.jpg`, #{ wrap: "clamp" }));
let glow = GAMES.map(|game| 0.0);       // how selected each card looks, from 0 to 1

fn grow_cards(dt) {
    for i in 0..glow.len() { glow[i] = move_toward(glow[i], if i == selected { 1 } else { 0 }, dt / GROW_TIME); }
}

fn draw_heading() {
    text("Sandlot", 0, px(10), #{ anchor: "top", size: px(42) });
    text("Each of these is a script that you can edit while you play.", 0, px(62), #{
        anchor: "top", size: px(14), color: FAINT,
    });
}

fn draw_card(index, card) {
    let game = GAMES[index];
    let lit = ease("in_out", glow[index]);
    let size = card.size * (1 + GROWTH * lit);
    let corner = card.center - size / 2;
    let rim = px(3);

    rect(corner.x, corner.y + px(5), size.x, size.y, #{ color: "#00000060", radius: px(6) });
    rect(corner.x, corner.y, size.x, size.y, #{ color: mix(CARD_COLOR, game.color, lit), radius: px(6) });
    image(pictures[index], corner.x + rim, corner.y + rim, #{
        width: max(size.x - 2 * rim, 1), color: mix("#e0e2ec", "white", lit),
    });

    let style = #{ size: max(round(card.size.x * 0.068), 1), color: mix("white", CARD_COLOR, lit) };
    let y = corner.y + (size.x * PICTURE_SHAPE + size.y - text_size(game.title, style).y) / 2;
    text(game.title, corner.x + 3 * rim, y, style);
    style += #{ align: "right", color: mix(game.color, CARD_COLOR, lit) };
    text(index + 1, corner.x + size.x - 3 * rim, y, style);
}

fn draw_footer() {
    let game = GAMES[selected];
    let hint = if pads().is_empty() {
        "Arrows or mouse choose · Enter or click play · F11 full screen · Esc quit"
    } else {
        "D-pad or stick choose · A play · Back quit"
    };
    text(game.blurb, 0, -px(38), #{ anchor: "bottom", size: px(16), color: game.color });
    text(hint, 0, -px(14), #{ anchor: "bottom", size: px(13), color: FAINT });
}
