// Random values for property tests. Each test starts from the same seed.

fn any_point(reach) { vec3(random(-reach, reach), random(-reach, reach), random(-reach, reach)) }
fn any_direction() { any_point(1).normalize() }
fn any_turn() { quat(any_direction(), random(-PI, PI)) }
fn any_size() { vec3(random(0.5, 3), random(0.5, 3), random(0.5, 3)) }
