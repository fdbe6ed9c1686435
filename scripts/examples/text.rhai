// Text on the HUD: sizes, colours, outlines, languages, fonts, alignment, wrapping and measuring.
const STORY = "Give text a width and it wraps between words. text_size measures it, so this panel always fits.";
let mono = load_font("builtin:fonts/DejaVuSansMono.ttf");

sky.visible = false;
sky.background = "#1c2333";

fn draw() {
    text("Text", 40, 24, #{ size: 84, color: "gold", outline: 4, outline_color: "firebrick" });
    let greetings = ["Olá, coração!", "Perché è così?", "Καλημέρα, κόσμε!", "Привет, мир!"];
    for (greeting, i) in greetings {
        text(greeting, 40, 150 + i * 50, #{ size: 34, color: hsv(0.3 + i * 0.17, 0.45, 1) });
    }
    text("let font = mono;", 40, 380, #{ size: 30, font: mono });
    text("A missing glyph: 字", 40, 440, #{ size: 30, color: "silver" });

    line(710, 40, 710, 200, #{ color: "slategray", thickness: 2 });
    for (side, i) in ["left", "center", "right"] { text(side, 710, 50 + i * 50, #{ size: 32, align: side }); }

    let style = #{ size: 28, width: 370 + 30 * sin(time()) };
    let size = text_size(STORY, style);
    rect(490, 260, style.width + 40, size.y + 40, #{ color: "#33405e", radius: 12 });
    text(STORY, 510, 280, style);
}
