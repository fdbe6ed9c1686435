spawn(plane(20), #{ color: "gray" });
let box = spawn(cube(1), #{ pos: vec3(0, 1, 0), color: "tomato" });

fn update(dt) { box.yaw += dt; }
fn draw() { text(`${fps()} fps`, 16, 16); }
