// Lines of text that all change in every frame.

import "common";

fn draw() {
    let f = frame();
    for i in 0..N {
        let line = `line ${padded(i, 3)} frame ${padded(f, 6)} value ${padded((7919 * i + 31 * f) % 100000, 5)}`;
        text(line, 10 + 320 * (i / 50 % 4), 10 + 14 * (i % 50), #{ size: 12 });
    }
}
