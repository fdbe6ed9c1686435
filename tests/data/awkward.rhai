// The script side of tests/binary/awkward.rs.

fn numbers() {
    [0, 1, -1, 2, 7, 300, 2147483648, 4294967296, 9223372036854775807, -9223372036854775807 - 1,
     0.0, -0.0, 1e-300, 1e-9, 0.5, -1.5, 3.141592653589793, 1e7, 1e30, 1e308, -1e308, 0.0 / 0.0, 1.0 / 0.0, -1.0 / 0.0]
}

fn awkward() {
    let makers = [
        || vec3(0, 0, 0), || vec3(0, 1, 0), || vec3(1e-300, 0, 0), || vec3(1e8, -1e8, 1e8), || vec3(1e308, 1e308, 0),
        || vec3(1e308, 1, 1) * 1e308, || vec3(0, 0, 0) / 0, || vec2(0, 0), || vec2(-1e308, 1e308), || vec2(0, 0) / 0,
        || quat(0, 1, 0, 0), || scaling(0), || scaling(1e300) * scaling(1e300), || scaling(vec3(-1, 1, 1e-200)),
        || rgba(0, 0, 0, 0), || rgba(1e30, -5, 0, 9), || sphere_at(v, 0), || box_at(v, 0), || box_at(v, 1e300),
        || plane_at(v, v), || ray(v, v), || bezier(v, v, v, v), || grid(1, 1), || rng(0), || group(), || cube(1e-9),
        || plane(1e30), || merge([]), || bricks, || render_target("t", 1, 1), || pistol, || puppet.shape, || sky,
        || camera, || sun, || e, || lamp, || puppet, || spawn(group()), || spawn(particles()), || after(9, || 0),
        || spawn(sphere(1), #{ mass: 1 }), || spawn(blocks([[1]]), #{ solid: true }), || play("coin"),
        || { let walker = spawn(capsule(0.4, 1.8)); walker.character(); walker },
        || { let gone = spawn(cube(1)); gone.despawn(); gone },
    ];
    let values = [
        (), true, 'x', "", " ", "red", "default", "\x00", "é中😀\n\u202e", "../..", "data:", "builtin:", 0..0, 5..=-5,
        blob(3), [], [[]], [()], [0], [0, 0], [1e308, -1e308], [0, 0, 0, 0], [v], [v, v, v], [[1, 2], [3]], [""],
        [vec2(0, 0), vec2(0, 0), vec2(0, 0)], [e, e], #{}, #{ "": () }, || 0, |a| a, |a, b| b, Fn("nothing"),
    ];
    for make in makers {
        try { values.push(make.call()); } catch {}
    }
    values
}

/// Fails the test only for what is never the script's fault.
fn excuse(error) {
    let said = `${error}`;
    assert(!said.contains("fault in Sandlot") && !said.contains("Sandlot itself"), said);
}

fn survive(result) {
    let uses = [
        || spawn(result, #{ mass: 1 }), || spawn(result, #{ solid: true }), || e.texture = result,
        || e.matrix = result, || camera.projection_matrix = result, || play(result), || debug_volume(result),
    ];
    for put_to_use in uses {
        try { put_to_use.call(); } catch (error) { excuse(error); }
    }
    try { resize(32, 18); step(2); pixel(0, 0); } catch (error) { excuse(error); }
}

/// Numbers are half of the tries, since most functions take them.
fn try_each(dice, tries, number, f) {
    let count = [numbers().len(), awkward().len()];
    for list in 0..2 {
        let order = [];
        for at in 0..count[list] { order.push(at); }
        for at in dice.shuffled(order).extract(0, tries) {
            let result = ();
            let x = if list == 0 { numbers()[at] } else { awkward()[at] };
            try { result = f.call(x); } catch (error) { excuse(error); continue; }
            print(`accepted ${number}`);
            survive(result);
            restart_with([]);
        }
    }
}

/// Once a call has been accepted, the next differs from it in one argument, which gets far past the type checks.
fn try_many(dice, tries, arity, number, f) {
    let lists = [numbers(), awkward()];
    let good = ();
    let result = ();
    for attempt in 0..(if arity == 0 { 1 } else { tries }) {
        let x = good ?? [];
        while x.len() < arity { x.push(dice.pick(lists[if attempt % 3 == 0 { 0 } else { dice.random_int(0, 1) }])); }
        if good != () && arity > 0 { x[dice.random_int(0, arity - 1)] = dice.pick(lists[dice.random_int(0, 1)]); }
        try { result = f.call(x); good = x; } catch (error) { excuse(error); }
    }
    if good != () {
        print(`accepted ${number}`);
        survive(result);
    }
}
