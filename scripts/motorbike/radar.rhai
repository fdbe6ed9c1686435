// The round radar. The bike is in the middle, and straight ahead is up.

import "layout";
import "bike";
import "arch";

const RADAR_RADIUS = 66.0;
const RADAR_REACH = 55.0;       // metres to its rim; an arch further off stays on the rim
const BIKE_BLIP = "#30f060";
const ARCH_BLIP = "#ff3028";

fn draw_radar() {
    let s = hud_scale();
    let middle = radar_center();
    let radius = RADAR_RADIUS * s;
    let faint = #{ color: "#ffffff28", thickness: s };
    circle(middle.x, middle.y, radius, #{ color: PANEL_COLOR });
    circle(middle.x, middle.y, radius, #{ color: FAINT, thickness: 2 * s });
    circle(middle.x, middle.y, radius / 2, faint);
    line(middle.x - radius, middle.y, middle.x + radius, middle.y, faint);
    line(middle.x, middle.y - radius, middle.x, middle.y + radius, faint);

    // The bar across the arch's dot shows which way it stands.
    let blip = on_radar(gate.pos);
    let half = vec2(8 * s, 0).rotated(bike.yaw - gate.yaw);
    line(blip.x - half.x, blip.y - half.y, blip.x + half.x, blip.y + half.y, #{ color: ARCH_BLIP, thickness: 3 * s });
    circle(blip.x, blip.y, 4 * s, #{ color: ARCH_BLIP });

    let arrow = [vec2(0, -8), vec2(6, 7), vec2(0, 4), vec2(-6, 7)];
    polygon(arrow.map(|corner| middle + corner * s), #{ color: BIKE_BLIP });
}

fn radar_center() {
    screen_size() - vec2(1, 1) * (RADAR_RADIUS + 16) * hud_scale()
}

fn on_radar(pos) {
    let offset = bike.to_local(pos);
    let flat = vec2(offset.x, offset.z);
    radar_center() + flat / max(flat.length(), RADAR_REACH) * (RADAR_RADIUS - 8) * hud_scale()
}
