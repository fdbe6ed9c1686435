import "modules/samples";

fn box(properties) { spawn(cube(1), properties) }

fn test_the_map_and_the_properties_are_the_same_names() {
    let e = box(#{ name: "crate", pos: vec3(1, 2, 3), yaw: 0.5, scale: 2, color: "red", unlit: true });
    assert_eq([e.name, e.pos, e.yaw, e.scale, e.unlit], ["crate", vec3(1, 2, 3), 0.5, vec3(2, 2, 2), true]);
    assert_eq(e.color, "red");
}

fn test_a_misspelt_property_is_an_error_with_a_suggestion() {
    let e = box(#{});
    assert_error(|| box(#{ colour: "red" }), "`color`");
    assert_error(|| e.visble = false, "`visible`");
    assert_error(|| e.yaww, "`yaw`");
    assert_eq(entities(), [e]);
}

fn test_components_write_through_but_copies_do_not() {
    let e = box(#{});
    e.pos.x += 1;
    e.scale.y = 3;
    let copy = e.pos;
    copy.x = 9;
    assert_eq([e.pos, e.scale], [vec3(1, 0, 0), vec3(1, 3, 1)]);
}

fn test_velocity_and_spin_are_per_second() {
    let e = box(#{ vel: vec3(2, 0, -4), spin: vec3(0, 1, 0) });
    step(30);
    assert_near(e.pos, vec3(1, 0, -2), 0.0001);
    assert_near(e.yaw, 0.5, 0.0001);
}

fn test_data_is_shared_by_every_handle_and_not_between_entities() {
    let start = #{ hp: 3, bag: [] };
    let a = box(#{ name: "a", data: start });
    let b = box(#{ data: start });
    let same = find("a");
    same.data.hp -= 1;
    for e in entities() { e.data.bag.push(e.data.hp); }
    assert_eq([a.data, b.data, start], [#{ hp: 2, bag: [2] }, #{ hp: 3, bag: [3] }, #{ hp: 3, bag: [] }]);
}

fn test_data_reaches_other_entities_and_itself() {
    let a = box(#{ data: #{ hp: 3 } });
    let b = box(#{ data: #{ foe: a } });
    a.data.me = a;
    b.data.foe.data.hp -= 1;
    b.data.foe.pos.x = 4;
    let me = a.data.me;
    me.data.hp -= 1;
    assert_eq([a.data.hp, a.pos.x], [1, 4]);
}

fn test_data_can_hold_a_callback_that_uses_its_own_entity() {
    let e = box(#{});
    e.data.on_hit = || e.despawn();
    e.data.hp = 1;
    e.data.on_hit.call();
    assert(!e.alive);
}

fn test_find_gives_the_oldest_with_a_name_and_follows_renaming() {
    let first = box(#{ name: "door" });
    let second = box(#{ name: "door" });
    assert_eq(find("door"), first);
    first.name = "gate";
    assert_eq([find("door"), find("gate")], [second, first]);
    second.despawn();
    assert_eq(find("door"), ());
}

fn test_tagged_follows_changes_and_lists_oldest_first() {
    let a = box(#{});
    let b = box(#{ tags: ["enemy", "flying"] });
    a.tags.push("enemy");
    assert_eq([tagged("enemy"), tagged("flying")], [[a, b], [b]]);
    b.tag = "friend";
    assert_eq([tagged("enemy"), b.tags, b.has_tag("flying")], [[a], ["friend"], false]);
}

fn test_a_despawned_handle_stays_dead_when_its_place_is_reused() {
    let old = box(#{});
    let kept = box(#{});
    old.despawn();
    let young = box(#{});
    old.despawn();
    assert_eq([old.alive, young.alive, old == young], [false, true, false]);
    assert_eq(entities(), [kept, young]);
    assert_error(|| old.pos, "despawned");
    assert_error(|| young.parent = old, "despawned");
}

fn test_despawning_takes_descendants_but_not_former_children() {
    let root = spawn(group());
    let child = box(#{ parent: root });
    box(#{ parent: child });
    let freed = box(#{ parent: root });
    freed.parent = ();
    assert_eq(root.children, [child]);
    root.despawn();
    assert_eq(entities(), [freed]);
}

fn test_an_entity_cannot_be_its_own_ancestor() {
    let a = box(#{});
    let b = box(#{ parent: a });
    assert_error(|| a.parent = b, "own");
    assert_error(|| a.parent = a, "own");
    assert_eq(a.parent, ());
}

fn test_a_child_is_placed_in_its_parents_space() {
    let parent = box(#{ pos: vec3(10, 0, 0), yaw: deg(90), scale: 2 });
    let child = box(#{ parent: parent, pos: vec3(0, 1, -1) });
    assert_near(child.world_pos, vec3(8, 2, 0), 0.0001);
    assert_near(child.forward, vec3(-1, 0, 0), 0.0001);
}

fn test_positive_angles_turn_left_look_up_and_lean_left() {
    assert_near(box(#{ yaw: deg(90) }).forward, vec3(-1, 0, 0), 0.0001);
    assert_near(box(#{ pitch: deg(90) }).forward, vec3(0, 1, 0), 0.0001);
    assert_near(box(#{ roll: deg(90) }).up, vec3(-1, 0, 0), 0.0001);
}

fn test_spaces_round_trip_under_any_parent() {
    for i in 0..50 {
        let parent = box(#{ pos: any_point(5), rotation: any_turn(), scale: any_size() });
        let e = box(#{ parent: parent, pos: any_point(5), rotation: any_turn(), scale: any_size() });
        let point = any_point(5);
        assert_near(e.to_local(e.to_world(point)), point, 0.001);
        assert_near(e.world_matrix, parent.matrix * e.matrix, 0.001);
        e.world_pos = point;
        assert_near(e.world_pos, point, 0.001);
    }
}

fn test_a_rotation_reads_back_even_when_it_points_straight_up() {
    let e = box(#{});
    for i in 0..60 {
        let turn = quat(random(-3, 3), [deg(90), deg(-90), random(-3, 3)][i % 3], random(-3, 3));
        e.rotation = turn;
        assert_near(rotation(e.rotation), rotation(turn), 0.001);
    }
}

fn test_look_at_aims_at_a_world_point_under_any_parent() {
    for i in 0..50 {
        let parent = box(#{ pos: any_point(5), rotation: any_turn(), scale: any_size() });
        let e = box(#{ parent: parent, pos: any_point(2) });
        let point = any_point(20);
        e.look_at(point);
        assert_near(e.forward, (point - e.world_pos).normalize(), 0.001);
    }
}

fn test_bounds_cover_children_in_the_world_and_local_bounds_ignore_the_entitys_place() {
    let e = spawn(cube(2, 1, 1), #{ pos: vec3(5, 0, 0), yaw: deg(90), scale: 2 });
    box(#{ parent: e, pos: vec3(0, 2, 0) });
    assert_near(e.bounds.min, vec3(4, -1, -2), 0.0001);
    assert_near(e.bounds.max, vec3(6, 5, 2), 0.0001);
    assert_near(e.local_bounds.size, vec3(2, 3, 1), 0.0001);
}
