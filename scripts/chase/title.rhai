// The title screen: the target turning in the courtyard, beside the controls and the best time.

const TITLE_SCALE = 9.0;
const TITLE_WIDTH = 390;

fn title_scene() {
    playing = false;
    player.stop_rig();
    camera.stop_rig();
    window.capture_mouse = false;
    pistol.visible = false;
    body.visible = false;

    target.set(#{ scale: TITLE_SCALE, yaw: deg(-60) });
    place_target(vec3(22, 0, -26));
    camera.set(#{ parent: (), pos: vec3(16, 3, -8), projection: "perspective" });
    camera.look_at(vec3(15.5, 6, -28));
}

fn update_title() {
    if action_pressed("back") { quit(); }
    if action_pressed("start") { scene(play_scene); }
}

fn draw_title() {
    let left = px(32);
    let top = screen_size().y / 2 - px(215);
    rect(0, 0, px(TITLE_WIDTH), screen_size().y, #{ color: "#10141ce4" });
    text("Target Chase", left, top, #{ size: px(48), color: "gold" });
    text("Run into the target to halve it. Catch all eight sizes as fast as you can. A shot sends it somewhere else.",
        left, top + px(70), #{ size: px(16), width: px(TITLE_WIDTH - 60) });

    for (row, i) in CONTROLS {
        let y = top + px(160 + i * 27);
        text(row[0], left, y, #{ size: px(15), color: "gold" });
        text(row[1], left + px(85), y, #{ size: px(15) });
        text(row[2], left + px(200), y, #{ size: px(15), color: FAINT });
    }

    let best = if best_time() == () { "No best time yet" } else { `Best time ${as_clock(best_time())}` };
    text(best, left, top + px(345), #{ size: px(18), color: FAINT });
    text("Enter, click or A to play", left, top + px(390), #{
        size: px(24), color: with_alpha("white", 0.8 + 0.2 * cos(time() * 4)),
    });
}
