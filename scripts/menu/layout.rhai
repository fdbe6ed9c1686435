// Where the cards go, in a window of any size and shape. A card is a map of its `center` and its `size`.

const HEADING_HEIGHT = 96;      // these four are scaled by `px`
const FOOTER_HEIGHT = 76;
const SIDE_MARGIN = 28;
const GAP = 18;
const PICTURE_SHAPE = 9.0 / 16;                 // heights, as shares of a card's width
const CARD_SHAPE = PICTURE_SHAPE + 0.13;

// `px` scales lengths from a window of this size to the real one.
window.layout = vec2(600, 540);

fn room() {
    (screen_size() - vec2(2 * px(SIDE_MARGIN), px(HEADING_HEIGHT + FOOTER_HEIGHT))).max(vec2(1, 1))
}

fn rows_for(columns) {
    (GAMES.len() + columns - 1) / columns
}

fn card_width(columns) {
    let cell = (room() + vec2(1, 1) * px(GAP)) / vec2(columns, rows_for(columns));
    max(min(cell.x - px(GAP), (cell.y - px(GAP)) / CARD_SHAPE), 1)
}

// The number of columns that makes the cards biggest.
fn best_columns() {
    let best = 1;
    for columns in 2..=GAMES.len() {
        if card_width(columns) > card_width(best) { best = columns; }
    }
    best
}

fn lay_out_cards() {
    let columns = best_columns();
    let size = vec2(1, CARD_SHAPE) * card_width(columns);
    let middle = vec2(screen_size().x / 2, px(HEADING_HEIGHT) + room().y / 2);
    let cards = [];
    for i in 0..GAMES.len() {
        let row = i / columns;
        let in_row = min(columns, GAMES.len() - row * columns);     // a short last row is centred too
        let place = vec2(i % columns - (in_row - 1) / 2.0, row - (rows_for(columns) - 1) / 2.0);
        cards.push(#{ center: middle + place * (size + vec2(1, 1) * px(GAP)), size: size });
    }
    cards
}

// The index of the card under a point, or -1.
fn card_at(cards, point) {
    for (card, i) in cards {
        let off = (point - card.center).abs();
        if off.x <= card.size.x / 2 && off.y <= card.size.y / 2 { return i; }
    }
    -1
}

// The nearest card below (`way` is 1) or above (-1) another, or that one if there is none.
fn card_beyond(cards, from, way) {
    let nearest = from;
    let least = 1e9;
    for (card, i) in cards {
        let off = card.center - cards[from].center;
        if off.y * way > 0 && off.length() < least - 0.5 {
            nearest = i;
            least = off.length();
        }
    }
    nearest
}
