// One feature at any size: sandlot bench benches/scenes.rhai -- SCENE COUNT

let kind = args()[0];
let count = parse_int(args()[1]);
let side = sqrt(count).ceiling().to_int();
let things = [];

fn spot(i, gap) { vec3(i % side - side / 2, 0, i / side - side / 2) * gap }

camera.pos = vec3(0, side, side * 1.5);
camera.look_at(vec3(0, 0, 0));
spawn(plane(side * 5), #{ color: "gray", solid: kind in ["bodies", "characters"] });

for i in 0..count {
    things.push(switch kind {
        "still" | "scripted" => spawn(cube(0.5), #{ pos: spot(i, 1) }),
        "spinning" => spawn(cube(0.5), #{ pos: spot(i, 1), spin: vec3(0, 1, 0) }),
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
        "scripted" => for thing in things { thing.pos.y += dt; },
        "rays" => for thing in things { raycast(thing.pos + vec3(0, 5, 0), vec3(0.3, -1, 0), 10); },
        "characters" => for thing in things { thing.walk(vec3(cos(time()), 0, sin(time()))); },
    }
}
