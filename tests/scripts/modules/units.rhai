export const FOOT = 0.25;

fn feet(count) { count * FOOT }
fn yards(count) { feet(count * 3) }
