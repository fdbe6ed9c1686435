// One feature at any size: sandlot bench benches/scenes.rhai -- SCENE COUNT

let kind = args()[0];
let count = parse_int(args()[1]);
let side = sqrt(count).ceiling().to_int();
let things = [];

fn spot(i, gap) { vec3(i % side - side / 2, 0, i / side - side / 2) * gap }

camera.pos = vec3(0, side, side * 1.5);
camera.look_at(vec3(0, 0, 0));
spawn(plane(side * 5), #{ color: "gray", solid: kind in ["bodies", "characters"] });

let land = ();
if kind == "blocks" { land = spawn(blocks(grid(side, side, 2)), #{ pos: vec3(-side, 0, -side) / 2, solid: true }); }

for i in 0..if land == () { count } else { 0 } {
    things.push(switch kind {
        "still" | "scripted" | "spawning" => spawn(cube(0.5), #{ pos: spot(i, 1) }),
        "spinning" => spawn(cube(0.5), #{ pos: spot(i, 1), spin: vec3(0, 1, 0) }),
        // Chains of a hundred, each of which moves with its first link.
        "chains" => spawn(cube(0.5), if i % 100 == 0 {
            #{ pos: spot(i, 1), spin: vec3(0, 0.1, 0) }
        } else {
            #{ parent: things[-1], pos: vec3(0.6, 0.01, 0), yaw: 0.06 }
        }),
        "materials" => spawn(cube(0.5), #{ pos: spot(i, 1), shininess: 2 + i, specular: hsv(random(), 1, 1) }),
        "lights" => spawn(point_light(), #{ pos: spot(i, 2) + vec3(0, 1, 0), color: hsv(random(), 1, 1), range: 3 }),
        "glass" => spawn(cube(0.5), #{ pos: spot(i, 1) + vec3(0, 0.3, 0), color: hsv(random(), 1, 1).with_alpha(0.5) }),
        "tweens" => {
            let lift = spawn(cube(0.5), #{ pos: spot(i, 1) });
            lift.tween(#{ pos: lift.pos + vec3(0, 2, 0) }, random(1, 2), #{ repeat: "bounce" })
        }
        "crowd" => spawn(cube(0.5), #{ pos: spot(i, 1), tag: "crowd" }),
        "rays" => spawn(cube(0.5), #{ pos: spot(i, 1), solid: true }),
        // With no loss in a bounce, none of them falls asleep.
        "bodies" => spawn(sphere(0.3), #{ pos: spot(i, 1) + vec3(0, random(1, 3), 0), mass: 1, bounce: 1 }),
        "characters" => {
            let walker = spawn(capsule(0.3, 1.6), #{ pos: spot(i, 3) + vec3(0, 1, 0) });
            walker.character();
            walker
        }
        "skinned" => {
            let puppet = spawn(load_model("builtin:assets/puppet.glb"), #{ pos: spot(i, 1) });
            puppet.animate("walk", #{ speed: random(0.5, 2) });
            puppet
        }
        _ => throw `there is no scene called ${kind}`,
    });
}

fn update(dt) {
    switch kind {
        // A tenth of them are replaced in each step.
        "spawning" => for i in range(frame() % 10, count, 10) {
            things[i].despawn();
            things[i] = spawn(cube(0.5), #{ pos: spot(i, 1) });
        },
        "blocks" => land.set_height(random_int(0, side - 1), random_int(0, side - 1), random_int(1, 4)),
        "crowd" => {
            head_for("crowd", vec3(0, 0, 0), 1);
            keep_apart("crowd", 0.8);
        }
        "scripted" => for thing in things { thing.pos.y += dt; },
        "rays" => for thing in things { raycast(thing.pos + vec3(0, 5, 0), vec3(0.3, -1, 0), 10); },
        "characters" => for thing in things { thing.walk(vec3(cos(time()), 0, sin(time()))); },
    }
}
